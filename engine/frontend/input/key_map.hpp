// Which controls of one device do which action.
#pragma once

#include "frontend/input/window_event.hpp"

#include <array>
#include <vector>

namespace steeple::host {

struct GameAction {
    const char* name;
    const char* label;
};

/// Each has at least one control on each device. The first five are in the order of `Button`.
inline constexpr auto game_actions = std::to_array<GameAction>(
    {{"left", "Left"}, {"right", "Right"}, {"up", "Up"}, {"down", "Down"}, {"jump", "Jump"}, {"pause", "Pause"}});

/// An action that only the keyboard has, and that may be left with no key.
struct Shortcut {
    std::string name;
    std::string label;
    std::vector<std::string> default_keys;
    /// That of the group which it begins in the menu, if any.
    std::string heading = {};
};

const std::vector<Shortcut>& shortcuts();
/// A digit follows it in the name of each shortcut that chooses a savestate slot.
inline constexpr std::string_view slot_action_prefix = "slot_";

/// The action for a mod's button. Only a pad's map has these: a mod's key is kept with the mod's settings.
inline constexpr std::string_view mod_action_prefix = "mod:";
inline std::string mod_action(const std::string& button) { return std::string{mod_action_prefix} + button; }

bool is_game_action(const std::string& action);

/// It always opens the menu, and cannot be bound.
inline constexpr std::string_view menu_key = "Escape";

struct KeyMap {
    static constexpr int controls_limit = 4;
    static KeyMap defaults(Device device);

    std::map<std::string, std::vector<std::string>> controls;
    /// False if it names keys by their letters, as release 0.1.0 and builds without scancodes do.
    bool by_position = true;

    [[nodiscard]] std::vector<std::string> of(const std::string& action) const;
    /// Empty if the control is free.
    [[nodiscard]] std::string action_of(const std::string& control) const;
    /// Puts a control in a place of an action's list, or after its end, and takes it from any other action. One of the
    /// game's that would be left with nothing gets the control that was replaced. If none was, this throws an Error.
    void bind(const std::string& action, int place, const std::string& control);
    /// Throws an Error for the last control of one of the game's actions.
    void unbind(const std::string& action, int place);

    /// What it comes to on a device: letters and buttons' numbers become that device's positions. An action that the
    /// player has not changed gets today's defaults, less the controls that the player has given to others.
    [[nodiscard]] KeyMap on(const DeviceLayout& layout) const;

    bool operator==(const KeyMap&) const = default;
};

} // namespace steeple::host
