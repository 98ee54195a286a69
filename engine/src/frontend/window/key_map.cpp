#include "frontend/window/key_map.hpp"

#include <steeple/basics.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace steeple::host {

bool is_reserved(const std::string& key) { return key == "Escape" || key == "F1" || key == "F11"; }

KeyMap KeyMap::defaults(Device device) {
    if (device == Device::keyboard)
        return {{{"left", {"Left", "A"}},
                 {"right", {"Right", "D"}},
                 {"up", {"Up", "W"}},
                 {"down", {"Down", "S"}},
                 {"jump", {"Space"}},
                 {"pause", {"P"}}}};
    // Pads number their buttons differently, so all four face buttons jump.
    return {{{"left", {"StickLeft", "PadLeft"}},
             {"right", {"StickRight", "PadRight"}},
             {"up", {"StickUp", "PadUp"}},
             {"down", {"StickDown", "PadDown"}},
             {"jump", {"Button1", "Button2", "Button3", "Button4"}},
             {"pause", {"Button8"}}}};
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
        if (others.size() > 1 || holder.starts_with(mod_action_prefix))
            std::erase(others, control);
        else if (replaces)
            others = {controls.at(action)[place]};
        else
            throw Error{fmt::format("{} is all that '{}' has. Give that something else first.", control_label(control),
                                    holder)};
    }
    std::vector<std::string>& list = controls[action];
    (replaces ? list[place] : list.emplace_back()) = control;
}

void KeyMap::unbind(const std::string& action, int place) {
    if (place >= std::ssize(of(action))) return;
    std::vector<std::string>& list = controls.at(action);
    if (list.size() == 1 && !action.starts_with(mod_action_prefix))
        throw Error{fmt::format("'{}' needs at least one. Add another before you remove this.", action)};
    list.erase(list.begin() + place);
}

} // namespace steeple::host
