#include "saves/mod_settings.hpp"

#include "base/durable_file.hpp"
#include "base/json.hpp"
#include "base/strings.hpp"
#include "base/suggest.hpp"
#include "base/text_file.hpp"
#include "base/words.hpp"
#include "features/settings.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

using nlohmann::json;

json read_file(const std::filesystem::path& path) {
    if (std::error_code ignored; !std::filesystem::exists(path, ignored)) return json::object();
    json file = parse_json(read_bytes(path, mebibyte), path.string());
    if (!file.is_object() || !std::all_of(file.begin(), file.end(), [](const json& it) { return it.is_object(); }))
        throw Error{path.string() + R"(: it is not like {"settings": {...}, "keys": {...}}. Correct or delete it.)"};
    return file;
}

Value from_json(const json& value) {
    if (value.is_boolean()) return value.get<bool>();
    if (value.is_number()) return value.get<double>();
    return value.is_string() ? value.get<std::string>() : value.dump();
}

json to_json(const Value& value) {
    if (value.type() == STEEPLE_VALUE_BOOLEAN) return value.boolean();
    return value.type() == STEEPLE_VALUE_NUMBER ? json(value.number()) : json(value.text());
}

/// A choice is kept as its text, so that a mod can reorder its choices.
Value as_kept(const SettingInfo& setting, float value) {
    if (setting.type == SettingType::on_off) return value != 0;
    if (setting.type == SettingType::choice) return setting.choices.at(static_cast<std::size_t>(value));
    return read_number<double>(float_word(value)); // 0.1, and not 0.10000000149
}

float value_of(const SettingInfo& setting, const Value& kept) {
    if (kept.type() == STEEPLE_VALUE_TEXT) {
        const auto found = std::find(setting.choices.begin(), setting.choices.end(), kept.text());
        if (found != setting.choices.end()) return static_cast<float>(found - setting.choices.begin());
        throw Error{fmt::format("setting '{}' cannot be {}.{}", setting.name, excerpt(kept.text()),
                                setting.choices.empty() ? " Use a number, true or false, without quotes."
                                                        : did_you_mean(kept.text(), setting.choices))};
    }
    const auto value = static_cast<float>(kept.to_c().number);
    check_setting(setting, value);
    return value;
}

} // namespace

std::filesystem::path ModSettings::file_of(const std::string& mod) const {
    return data_.value_or("") / "settings" / (escape(mod, "/\\:") + ".json");
}

void ModSettings::complain(const std::string& mod, const Error& error) {
    messages_.push_back(fmt::format("{}: {} The default is used.", file_of(mod).string(), error.what()));
}

ModSettings::Record& ModSettings::record(const std::string& mod) {
    const auto [entry, is_new] = records_.try_emplace(mod);
    if (!is_new || !data_) return entry->second;
    try {
        const json file = read_file(file_of(mod));
        for (const auto& group : file.items())
            for (const auto& item : group.value().items())
                entry->second[{group.key(), item.key()}] = from_json(item.value());
    } catch (const Error& error) {
        messages_.push_back(fmt::format("{} Until then, mod '{}' has its default settings.", error.what(), mod));
    }
    return entry->second;
}

std::optional<float> ModSettings::chosen(const SettingInfo& setting) {
    Record& kept = record(setting.owner);
    const auto found = kept.find({"settings", setting.name});
    if (found == kept.end()) return std::nullopt;
    try {
        return value_of(setting, found->second);
    } catch (const Error& error) {
        complain(setting.owner, error);
        kept.erase(found);
        return std::nullopt;
    }
}

void ModSettings::apply_to(const World& world) {
    for (const SettingInfo& setting : Settings{world}.list())
        if (const auto value = setting.simulated ? std::nullopt : chosen(setting))
            Settings{world}.set(setting.name, *value);
    for (const ModButton& button : Input{world}.buttons()) {
        Record& kept = record(button.owner);
        const auto found = kept.find({"keys", button.name});
        if (found == kept.end()) continue;
        try {
            if (found->second.type() != STEEPLE_VALUE_TEXT)
                throw Error{fmt::format("the key of '{}' is not text. Put it in double quotes.", button.name)};
            Input{world}.bind(button.name, found->second.text());
        } catch (const Error& error) {
            complain(button.owner, error);
            kept.erase(found);
        }
    }
}

WorldOptions ModSettings::for_new_run(const World& world, WorldOptions options, const Tunables& given) {
    for (const SettingInfo& setting : Settings{world}.list()) {
        if (!setting.simulated || given.contains(setting.name)) continue;
        options.tunables.erase(setting.name);
        const std::optional<float> value = chosen(setting);
        if (value && *value != setting.initial && !world.level()->tunables.contains(setting.name))
            options.tunables[setting.name] = *value;
    }
    return options;
}

WorldOptions ModSettings::for_resumed_run(const World& world, WorldOptions options, const Tunables& began_with) {
    for (const SettingInfo& setting : Settings{world}.list()) {
        const auto saved = began_with.find(setting.name);
        // A newer version of the mod may have narrowed the range.
        if (setting.simulated && saved != began_with.end())
            options.tunables.emplace(setting.name, std::clamp(saved->second, setting.minimum, setting.maximum));
    }
    return options;
}

void ModSettings::remember_setting(const World& world, const std::string& name, float value) {
    for (const SettingInfo& setting : Settings{world}.list())
        if (setting.name == name) remember(setting.owner, "settings", name, as_kept(setting, value));
}

void ModSettings::remember_key(const World& world, const std::string& button) {
    for (const ModButton& known : Input{world}.buttons())
        if (known.name == button) remember(known.owner, "keys", button, known.key);
}

void ModSettings::remember(const std::string& mod, const std::string& group, const std::string& name,
                           const Value& value) {
    record(mod)[{group, name}] = value;
    if (!data_) return;
    try {
        json file = read_file(file_of(mod)); // again, to keep what others have written since
        file[group][name] = to_json(value);
        write_durably(file_of(mod), file.dump(2, ' ', false, json::error_handler_t::replace) + "\n");
    } catch (const Error& error) {
        messages_.push_back(
            fmt::format("{} The choice for '{}' lasts only until the game closes.", error.what(), name));
    }
}

} // namespace steeple::host
