#include "frontend/input/key_map.hpp"

#include <steeple/basics.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace steeple::host {
namespace {

std::vector<Shortcut> list_shortcuts() {
    std::vector<Shortcut> all{
        {"timer", "Timer", {"Tab"}, "Playing"},
        {"ghost", "Ghost", {"G"}},
        {"mute", "Mute", {"M"}},
        {"new_run", "New game, twice", {"N"}},
        {"shortcuts", "This list", {"H"}},
        {"fullscreen", "Fullscreen", {"F11"}},
        {"inspector", "Inspector", {"F1"}},
        {"practice", "Practice mode", {"F2"}},
        {"rewind", "Hold to rewind", {"R"}, "Practice and playback"},
        {"step_back", "A tick back", {"Comma"}},
        {"step_forward", "A tick on", {"Period"}},
        {"seek_back", "Five seconds back", {"LeftBracket"}},
        {"seek_forward", "Five seconds on", {"RightBracket"}},
        {"seek_start", "First tick", {"Home"}},
        {"seek_end", "Last tick", {"End"}},
        {"screen_up", "Screen above", {"PageUp"}},
        {"screen_down", "Screen below", {"PageDown"}},
        {"slower", "Slower", {"Minus", "NumMinus"}, "Playback"},
        {"faster", "Faster", {"Equals", "NumPlus"}},
        {"take_over", "Take over", {"T"}},
        {"write_back", "Write into the file", {"F6"}},
        {"save_slot", "Save in the slot", {"F5"}, "Savestates"},
        {"load_slot", "Load the slot", {"F9"}},
    };
    for (int slot = 0; slot <= 9; ++slot)
        all.push_back(
            {fmt::format("{}{}", slot_action_prefix, slot), fmt::format("Slot {}", slot), {std::to_string(slot)}});
    return all;
}

/// Release 0.1.0 wrote its defaults into every settings file.
bool is_numbered_default(const std::string& action, const std::vector<std::string>& controls) {
    using Names = std::vector<std::string>;
    return (action == "jump" && controls == Names{"Button1", "Button2", "Button3", "Button4"}) ||
           (action == "pause" && controls == Names{"Button8"});
}

} // namespace

const std::vector<Shortcut>& shortcuts() {
    static const std::vector<Shortcut> all = list_shortcuts();
    return all;
}

bool is_game_action(const std::string& action) {
    return std::ranges::find(game_actions, action, &GameAction::name) != game_actions.end();
}

KeyMap KeyMap::defaults(Device device) {
    if (device == Device::pad)
        return {{{"left", {"StickLeft", "PadLeft"}},
                 {"right", {"StickRight", "PadRight"}},
                 {"up", {"StickUp", "PadUp"}},
                 {"down", {"StickDown", "PadDown"}},
                 {"jump", {"South", "East", "West", "North"}},
                 {"pause", {"Start"}}}};
    KeyMap keys{{{"left", {"Left", "A"}},
                 {"right", {"Right", "D"}},
                 {"up", {"Up", "W"}},
                 {"down", {"Down", "S"}},
                 {"jump", {"Space"}},
                 {"pause", {"P"}}}};
    for (const Shortcut& shortcut : shortcuts()) keys.controls[shortcut.name] = shortcut.default_keys;
    return keys;
}

std::vector<std::string> KeyMap::of(const std::string& action) const {
    const auto found = controls.find(action);
    return found != controls.end() ? found->second : std::vector<std::string>{};
}

std::string KeyMap::action_of(const std::string& control) const {
    for (const auto& [action, list] : controls)
        if (std::ranges::find(list, control) != list.end()) return action;
    return {};
}

void KeyMap::bind(const std::string& action, int place, const std::string& control) {
    const std::string holder = action_of(control);
    if (holder == action) return;
    const bool replaces = place < std::ssize(of(action));
    if (!holder.empty()) {
        std::vector<std::string>& others = controls.at(holder);
        if (others.size() > 1 || !is_game_action(holder))
            std::erase(others, control);
        else if (replaces)
            others = {controls.at(action)[place]};
        else
            throw Error{fmt::format("That is all that '{}' has. Give it something else first.", holder)};
    }
    std::vector<std::string>& list = controls[action];
    (replaces ? list[place] : list.emplace_back()) = control;
}

void KeyMap::unbind(const std::string& action, int place) {
    if (place >= std::ssize(of(action))) return;
    std::vector<std::string>& list = controls.at(action);
    if (list.size() == 1 && is_game_action(action))
        throw Error{fmt::format("'{}' needs at least one. Add another before you remove this.", action)};
    list.erase(list.begin() + place);
}

KeyMap KeyMap::on(const DeviceLayout& layout) const {
    const bool is_pad = layout.device == Device::pad;
    const KeyMap standard = defaults(layout.device);
    KeyMap placed{{}, layout.has_positions};
    const auto give = [&](const std::string& action, const std::vector<std::string>& names, bool translate) {
        std::vector<std::string>& list = placed.controls[action];
        for (const std::string& name : names) {
            const std::string& control =
                translate && layout.positions.contains(name) ? layout.positions.at(name) : name;
            if (placed.action_of(control).empty()) list.push_back(control);
        }
    };
    // Where two claim a control, the game's actions come before shortcuts, and choices before defaults.
    for (const bool for_shortcuts : {false, true})
        for (const bool for_defaults : {false, true})
            for (const auto& [action, names] : controls) {
                const bool is_default = names == standard.of(action) || is_numbered_default(action, names);
                if (for_shortcuts != (!is_pad && !is_game_action(action)) || for_defaults != is_default) continue;
                if (is_default) give(action, standard.of(action), false);
                if (placed.of(action).empty() && !(is_default && for_shortcuts))
                    give(action, names, is_pad || !by_position);
                placed.controls.try_emplace(action);
            }
    return placed;
}

} // namespace steeple::host
