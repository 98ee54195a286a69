// Which controls of one device do which action.
#pragma once

#include "frontend/window/devices.hpp"

#include <array>
#include <map>

namespace steeple::host {

struct GameAction {
    const char* name;
    const char* label;
};

/// The first five are in the order of `Button`.
inline constexpr auto game_actions = std::to_array<GameAction>(
    {{"left", "Left"}, {"right", "Right"}, {"up", "Up"}, {"down", "Down"}, {"jump", "Jump"}, {"pause", "Pause"}});

/// The action for a mod's button. Only a pad's map has these: a mod's key is kept with the mod's settings.
inline constexpr std::string_view mod_action_prefix = "mod:";
inline std::string mod_action(const std::string& button) { return std::string{mod_action_prefix} + button; }

/// These keys always open the menu, the inspector and the full screen.
bool is_reserved(const std::string& key);

struct KeyMap {
    static constexpr int controls_limit = 4;
    static KeyMap defaults(Device device);

    std::map<std::string, std::vector<std::string>> controls;

    [[nodiscard]] std::vector<std::string> of(const std::string& action) const;
    /// Empty if the control is free.
    [[nodiscard]] std::string action_of(const std::string& control) const;
    /// Puts a control in a place of an action's list, or after its end, and takes it from any other action. One of the
    /// game's that would be left with nothing gets the control that was replaced. If none was, this throws an Error.
    void bind(const std::string& action, int place, const std::string& control);
    /// Throws an Error for the last control of one of the game's actions.
    void unbind(const std::string& action, int place);

    bool operator==(const KeyMap&) const = default;
};

} // namespace steeple::host
