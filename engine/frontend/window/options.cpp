#include "frontend/window/options.hpp"

#include "base/durable_file.hpp"
#include "base/json_setting.hpp"
#include "base/text_encoding.hpp"
#include "base/text_file.hpp"
#include "frontend/input/key_names.hpp"
#include "frontend/input/pad_names.hpp"

#include <steeple/frontend.hpp>

#include <fmt/ranges.h>

namespace steeple::host {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr int file_format = 2;
constexpr auto by_position_key = "by_position";
constexpr std::size_t size_limit = mebibyte / 16;
constexpr auto timer_names = std::to_array<const char*>({"off", "time", "splits"});

constexpr auto scaling_names = std::to_array<const char*>({"automatic", "whole", "fit"});

struct Range {
    int least = 0, most = 0;
};

/// Calls `visit(group, name, member, range)` for everything but the controls.
template <class AnyOptions, class Visit>
void each_option(AnyOptions& options, const Visit& visit) {
    visit("sound", "effects", options.effects_volume, Range{0, 100});
    visit("sound", "music", options.music_volume, Range{0, 100});
    visit("display", "fullscreen", options.fullscreen, Range{});
    visit("display", "scale", options.scale, Range{0, scale_limit});
    visit("display", "scaling", options.scaling, Range{});
    visit("display", "timer", options.timer, Range{});
    visit("display", "ghost", options.ghost, Range{});
    visit("assists", "charge_meter", options.charge_meter, Range{});
    visit("assists", "press_twice", options.press_twice, Range{});
    visit("assists", "speed", options.speed, Range{Options::slowest_speed, 100});
}

const char* group_of(Device device) { return device == Device::pad ? "gamepad" : "keyboard"; }

json as_json(const Options& options) {
    json file{{"format", file_format}};
    each_option(options, [&]<class T>(const char* group, const char* name, const T& value, Range /*range*/) {
        if constexpr (std::is_same_v<T, Timer>)
            file[group][name] = timer_names.at(static_cast<std::size_t>(value));
        else if constexpr (std::is_same_v<T, Scaling>)
            file[group][name] = scaling_names.at(static_cast<std::size_t>(value));
        else
            file[group][name] = value;
    });
    for (const Device device : {Device::keyboard, Device::pad}) file[group_of(device)] = options.keys(device).controls;
    file[group_of(Device::keyboard)][by_position_key] = options.keyboard.by_position;
    return file;
}

void read(const Setting& setting, int& value, Range range) { value = setting.whole(value, range.least, range.most); }

void read(const Setting& setting, bool& value, Range /*range*/) {
    if (setting.json_text() != "true" && setting.json_text() != "false")
        setting.refuse("true or false, without quotes");
    value = setting.json_text() == "true";
}

void read(const Setting& setting, Timer& value, Range /*range*/) {
    const auto found = std::ranges::find(timer_names, lower_case(trim(setting.text())));
    if (found == timer_names.end()) setting.refuse(R"("off", "time" or "splits")");
    value = static_cast<Timer>(found - timer_names.begin());
}

void read(const Setting& setting, Scaling& value, Range /*range*/) {
    const auto found = std::ranges::find(scaling_names, lower_case(trim(setting.text())));
    if (found == scaling_names.end()) setting.refuse(R"("automatic", "whole" or "fit")");
    value = static_cast<Scaling>(found - scaling_names.begin());
}

std::vector<std::string> read_controls(const Setting& setting, Device device, bool may_be_empty) {
    const std::vector<std::string> known = device == Device::pad ? pad_control_names() : key_names();
    std::vector<std::string> controls;
    for (const Setting& element : setting.json_text().starts_with('"') ? std::vector{setting} : setting.elements()) {
        const auto found = std::ranges::find(known, lower_case(trim(element.text())), lower_case);
        if (found == known.end() || *found == menu_key)
            element.refuse(device == Device::pad ? R"(a pad's control, such as "South" or "StickLeft")"
                                                 : R"(a key such as "Z" or "LeftShift", but not Escape)");
        if (std::ranges::find(controls, *found) == controls.end()) controls.push_back(*found);
    }
    if ((controls.empty() && !may_be_empty) || std::ssize(controls) > KeyMap::controls_limit)
        setting.refuse(fmt::format("a list of {} to {} names", may_be_empty ? 0 : 1, KeyMap::controls_limit));
    return controls;
}

void refuse_shared_controls(KeyMap keys, Device device, const std::string& source) {
    // A shortcut's default gives way to whatever is bound over it.
    for (const Shortcut& shortcut : shortcuts())
        if (keys.of(shortcut.name) == shortcut.default_keys) keys.controls.erase(shortcut.name);
    for (const auto& [action, controls] : keys.controls)
        for (const std::string& control : controls)
            if (keys.action_of(control) != action)
                throw Error{fmt::format("{}: {} gives {} to both '{}' and '{}'. Give each its own.", source,
                                        group_of(device), control, keys.action_of(control), action)};
}

class Reader {
public:
    Reader(const json& file, const std::string& source, std::vector<std::string>& messages)
        : root_{&file, "", source}, source_{source}, messages_{messages} {}

    Options read_all() {
        Options options;
        each_option(options, [&](const char* group, const char* name, auto& value, Range range) {
            with(group, name, [&](const Setting& setting) { read(setting, value, range); });
        });
        for (const Device device : {Device::keyboard, Device::pad}) options.keys(device) = read_keys(device);
        if (!missing_.empty()) {
            constexpr std::size_t named_limit = 4;
            const std::size_t named = std::min(missing_.size(), named_limit);
            messages_.push_back(
                fmt::format("{}: it does not set {}{}. The defaults are used, and are written there "
                            "when you next change an option.",
                            source_, fmt::join(missing_.begin(), missing_.begin() + named, ", "),
                            named < missing_.size() ? fmt::format(" or {} more", missing_.size() - named) : ""));
        }
        return options;
    }

private:
    void attempt(const std::function<void()>& step) {
        try {
            step();
        } catch (const Error& error) {
            const std::string message = fmt::format("{} The default is used.", error.what());
            if (std::ranges::find(messages_, message) == messages_.end()) messages_.push_back(message);
        }
    }

    void with(const std::string& group, const std::string& name, const std::function<void(const Setting&)>& use) {
        attempt([&] {
            if (const Setting setting = root_[group][name]; setting.present())
                use(setting);
            else if (name != "scaling") // no file of release 0.1.0 has it
                missing_.push_back(group + "." + name);
        });
    }

    KeyMap read_keys(Device device) {
        KeyMap keys = KeyMap::defaults(device);
        const auto read_action = [&](const std::string& action, bool may_be_empty) {
            with(group_of(device), action,
                 [&](const Setting& setting) { keys.controls[action] = read_controls(setting, device, may_be_empty); });
        };
        for (const GameAction& action : game_actions) read_action(action.name, false);
        KeyMap checked = KeyMap::defaults(device);
        attempt([&] {
            const Setting group = root_[group_of(device)];
            if (device == Device::keyboard && group.present()) {
                keys.by_position = false;
                if (group[by_position_key].present())
                    attempt([&] { read(group[by_position_key], keys.by_position, {}); });
                checked.by_position = keys.by_position;
            }
            for (const std::string& name : group.keys())
                if ((device == Device::pad && name.starts_with(mod_action_prefix)) ||
                    std::ranges::count(shortcuts(), name, &Shortcut::name) > 0)
                    read_action(name, true);
            refuse_shared_controls(keys, device, source_);
            checked = keys;
        });
        return checked;
    }

    Setting root_;
    const std::string& source_;
    std::vector<std::string>& messages_;
    std::vector<std::string> missing_;
};

json parse_file(const std::string& bytes, const std::string& source) {
    json file = parse_json(bytes, source);
    if (!file.is_object()) Setting{&file, "", source}.refuse("an object in { }");
    return file;
}

int format_of(const json& file, const std::string& source) {
    return Setting{&file, "", source}["format"].whole(file_format, 1, std::numeric_limits<int>::max());
}

bool is_there(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored);
}

void copy_aside(const fs::path& file, std::vector<std::string>& messages) {
    fs::path copy;
    for (int number = 1; copy.empty() || is_there(copy); ++number)
        copy = file.parent_path() / fmt::format("{}.old{}.json", file.stem().string(), number);
    if (std::error_code error; !fs::copy_file(file, copy, error))
        throw Error{
            fmt::format("{}: cannot be copied aside: {}. Correct or delete it.", file.string(), error.message())};
    messages.push_back(fmt::format("The settings file as it was is kept in {}.", copy.string()));
}

/// What of the file can go into its next version. Whatever cannot is copied aside.
json salvage(const fs::path& file, std::vector<std::string>& messages) {
    json kept = json::object();
    if (!is_there(file)) return kept;
    bool loses_something = true;
    int format = file_format;
    try {
        const std::string bytes = read_bytes(file, size_limit);
        const json parsed = parse_file(bytes, file.string());
        format = format_of(parsed, file.string());
        kept = parsed;
        loses_something = !json::accept(decode_text(bytes)); // it has comments
    } catch (const Error&) {                                 // loading has told the player why
    }
    if (format > file_format) throw Error{file.string() + " is from a newer Steeple, and is left as it is."};
    for (const json known = as_json({}); const auto& group : known.items())
        if (group.value().is_object() && kept.contains(group.key()) && !kept[group.key()].is_object())
            loses_something = kept.erase(group.key()) != 0;
    if (loses_something) copy_aside(file, messages);
    return kept;
}

} // namespace

Options load_options(const fs::path& file, std::vector<std::string>& messages) {
    if (!is_there(file)) return {};
    const std::string source = file.string();
    try {
        const json parsed = parse_file(read_bytes(file, size_limit), source);
        if (const int format = format_of(parsed, source); format > file_format)
            messages.push_back(fmt::format("{}: it has format {}, from a newer Steeple. This one uses what it "
                                           "understands, and will not change the file.",
                                           source, format));
        return Reader{parsed, source, messages}.read_all();
    } catch (const Error& error) {
        messages.push_back(fmt::format("{} The default settings are used.", error.what()));
        return {};
    }
}

void save_options(const fs::path& file, const Options& before, const Options& after,
                  std::vector<std::string>& messages) {
    try {
        json kept = salvage(file, messages);
        const json old_values = as_json(before), new_values = as_json(after), defaults = as_json({});
        kept["format"] = file_format;
        for (const auto& group : new_values.items()) {
            if (!group.value().is_object()) continue;
            json& written = kept[group.key()];
            const json& old_group = old_values[group.key()];
            // A device's controls are written together, since they are only good if no two actions share one.
            const bool is_device = group.key() == group_of(Device::pad) || group.key() == group_of(Device::keyboard);
            const bool rebound = is_device && old_group != group.value();
            for (const auto& old : old_group.items())
                if (!group.value().contains(old.key()) && written.contains(old.key())) written.erase(old.key());
            for (const auto& option : group.value().items()) {
                // The default for that key would change the meaning of the names beside it.
                if (rebound || option.key() == by_position_key ||
                    old_group.value(option.key(), json{}) != option.value())
                    written[option.key()] = option.value();
                else if (written[option.key()].is_null())
                    written[option.key()] = defaults[group.key()].value(option.key(), option.value());
            }
        }
        write_durably(file, kept.dump(2, ' ', false, json::error_handler_t::replace) + "\n");
    } catch (const Error& error) {
        messages.push_back(fmt::format("{} The change lasts only until the game closes.", error.what()));
    }
}

} // namespace steeple::host
