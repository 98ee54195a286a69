// What a mod is told from outside: its data in the level's level.json, and the settings that it declares.
#pragma once

#include <steeple/c/settings.h>
#include <steeple/object.hpp>

#include <cmath>

namespace steeple {

/// A place in a mod's part of level.json: `LevelData{world()}["platforms"][0]["from"].vector()`.
/// A reader throws, naming the file and the place, for another type, and for an absent value unless given a fallback.
class LevelData {
public:
    /// Without `mod`, the caller's own.
    explicit LevelData(const WorldView& world, std::string mod = {}) : world_{world.c_world()}, mod_{std::move(mod)} {}

    /// What the level says of an entity that it has placed: its "at", "size" and "properties".
    static LevelData of(const Object& entity) {
        const std::int32_t index =
            detail::call(entity.c_world(), entity.c_world()->settings->level_entry, entity.handle());
        return LevelData{entity.world(), "entities"}[index >= 0 ? static_cast<std::uint32_t>(index) : INT32_MAX];
    }

    /// Takes a key, or a whole path such as "platforms[0].from".
    [[nodiscard]] LevelData operator[](const std::string& key) const { return at(path_.empty() ? key : "." + key); }
    [[nodiscard]] LevelData operator[](std::uint32_t index) const { return at("[" + std::to_string(index) + "]"); }

    [[nodiscard]] bool present() const { return ask(world_->settings->level_has); }
    /// The elements of a list, or the keys of an object. 0 if it is absent.
    [[nodiscard]] std::uint32_t count() const { return ask(world_->settings->level_count); }
    [[nodiscard]] std::vector<LevelData> elements() const {
        std::vector<LevelData> all;
        for (std::uint32_t i = 0, end = count(); i < end; ++i) all.push_back((*this)[i]);
        return all;
    }
    /// Sorted.
    [[nodiscard]] std::vector<std::string> keys() const {
        std::vector<std::string> all;
        while (const char* key = ask(world_->settings->level_key, static_cast<std::uint32_t>(all.size())))
            all.emplace_back(key);
        return all;
    }

    [[nodiscard]] double number() const { return read(STEEPLE_VALUE_NUMBER).number; }
    [[nodiscard]] bool boolean() const { return read(STEEPLE_VALUE_BOOLEAN).number != 0; }
    [[nodiscard]] std::string text() const { return read(STEEPLE_VALUE_TEXT).text; }
    /// Written [x, y].
    [[nodiscard]] Vec2 vector() const { return read(STEEPLE_VALUE_VECTOR).vector; }
    [[nodiscard]] std::int32_t whole(std::int32_t least, std::int32_t most) const {
        const double found = number();
        if (found != std::floor(found) || found < least || found > most)
            refuse("Make it a whole number from " + std::to_string(least) + " to " + std::to_string(most) + ".");
        return static_cast<std::int32_t>(found);
    }

    [[nodiscard]] double number_or(double absent) const { return present() ? number() : absent; }
    [[nodiscard]] bool boolean_or(bool absent) const { return present() ? boolean() : absent; }
    [[nodiscard]] std::string text_or(const std::string& absent) const { return present() ? text() : absent; }
    [[nodiscard]] Vec2 vector_or(Vec2 absent) const { return present() ? vector() : absent; }

    /// Throws an Error that begins with the file and the place.
    [[noreturn]] void refuse(const std::string& cure) const {
        throw Error{std::string{ask(world_->settings->level_place)} + " cannot be used. " + cure};
    }

private:
    template <class Result, class... Parameters, class... Arguments>
    Result ask(Result (*function)(steeple_world*, Parameters...), Arguments... arguments) const {
        return detail::call(world_, function, mod_.empty() ? nullptr : mod_.c_str(), path_.c_str(), arguments...);
    }
    [[nodiscard]] steeple_value read(std::uint32_t type) const { return ask(world_->settings->level_value, type); }
    [[nodiscard]] LevelData at(const std::string& more) const {
        LevelData inner = *this;
        inner.path_ += more;
        return inner;
    }

    steeple_world* world_;
    std::string mod_;
    std::string path_;
};

enum class SettingType : std::uint32_t {
    /// Its value is 0 or 1.
    on_off = STEEPLE_SETTING_SWITCH,
    number = STEEPLE_SETTING_NUMBER,
    /// Its value is an index into `choices`.
    choice = STEEPLE_SETTING_CHOICE,
};

/// All that a menu needs to show one setting.
struct SettingInfo {
    /// Such as "my_mod.speed".
    std::string name = {};
    std::string label = {};
    std::string description = {};
    SettingType type = SettingType::on_off;
    float initial = 0;
    /// Read for a number only. `step` is how far a menu moves it; 0 is for a slider.
    float minimum = 0;
    float maximum = 1;
    float step = 0;
    std::vector<std::string> choices = {};

    /// `Settings::list` fills these in.
    std::string owner = {};
    float value = 0;
    /// It is also a tunable of the same name, and so is state. False for an observer's.
    bool simulated = false;
};

class Settings {
public:
    explicit Settings(const WorldView& world) : world_{world.c_world()} {}

    /// Legal before the first tick.
    void declare(const SettingInfo& info) const {
        std::vector<const char*> choices;
        for (const std::string& choice : info.choices) choices.push_back(choice.c_str());
        choices.push_back(nullptr);
        const steeple_setting plain{sizeof plain,
                                    detail::raw(info.type),
                                    info.name.c_str(),
                                    info.label.c_str(),
                                    info.description.c_str(),
                                    info.initial,
                                    info.minimum,
                                    info.maximum,
                                    info.step,
                                    choices.data(),
                                    nullptr,
                                    0,
                                    false};
        detail::call(world_, world_->settings->declare, &plain);
    }
    [[nodiscard]] float get(Name name) const { return detail::call(world_, world_->settings->value, name); }
    [[nodiscard]] bool on(Name name) const { return get(name) != 0; }
    /// Changes this world only. `Session::set_setting` also records the change and remembers it.
    void set(Name name, float value) const { detail::call(world_, world_->settings->set, name, value); }

    /// In the order they were declared.
    [[nodiscard]] std::vector<SettingInfo> list() const {
        std::vector<SettingInfo> all;
        while (const auto* it = detail::call(world_, world_->settings->at, static_cast<std::uint32_t>(all.size()))) {
            all.push_back({it->name,
                           it->label,
                           it->description,
                           SettingType{it->type},
                           it->initial,
                           it->minimum,
                           it->maximum,
                           it->step,
                           {},
                           it->owner,
                           it->value,
                           it->simulated});
            for (const char* const* choice = it->choices; *choice != nullptr; ++choice)
                all.back().choices.emplace_back(*choice);
        }
        return all;
    }

private:
    steeple_world* world_;
};

} // namespace steeple
