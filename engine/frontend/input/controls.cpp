#include "frontend/input/controls.hpp"

#include <cctype>

namespace steeple::host {
namespace {

/// "StickLeft" is "Stick ←", and "Button12" is "Button 12".
std::string spelt_out(const std::string& control) {
    static const std::map<std::string, std::string> signs{
        {"Escape", "Esc"}, {"LeftBracket", "["}, {"RightBracket", "]"}, {"Comma", ","},
        {"Period", "."},   {"Slash", "/"},       {"Semicolon", ";"},    {"Backslash", "\\"},
        {"Quote", "'"},    {"Tilde", "`"},       {"Minus", "-"},        {"Equals", "="}};
    static const std::map<std::string, std::string> arrows{{"Left", "←"}, {"Right", "→"}, {"Up", "↑"}, {"Down", "↓"}};
    if (signs.contains(control)) return signs.at(control);
    std::vector<std::string> words;
    for (const unsigned char letter : control) {
        const bool begins_number = std::isdigit(letter) && !words.empty() && std::islower(words.back().back());
        if (words.empty() || std::isupper(letter) || begins_number) words.emplace_back();
        words.back() += static_cast<char>(letter);
    }
    if (!words.empty() && arrows.contains(words.back())) words.back() = arrows.at(words.back());
    std::string label;
    for (const std::string& word : words) label += (label.empty() ? "" : " ") + word;
    return label;
}

} // namespace

void Controls::set_bindings(Device device, KeyMap stored) {
    DeviceControls& it = of(device);
    it.stored = std::move(stored);
    it.placed = it.stored.on(it.layout);
}

void Controls::set_layout(DeviceLayout layout) {
    DeviceControls& it = of(layout.device);
    it.layout = std::move(layout);
    it.placed = it.stored.on(it.layout);
}

std::string Controls::label(Device device, const std::string& control) const {
    const auto& labels = of(device).layout.labels;
    return labels.contains(control) ? labels.at(control) : spelt_out(control);
}

std::string Controls::label_for(const std::string& action, Device device) const {
    const std::vector<std::string> controls = keys(device).of(action);
    if (controls.empty() && device == Device::pad && !is_game_action(action))
        return label_for(action, Device::keyboard);
    return controls.empty() ? "(unbound)" : label(device, controls.front());
}

std::string Controls::position_of_letter(const std::string& letter) const {
    const auto& positions = keyboard_.layout.positions;
    return positions.contains(letter) ? positions.at(letter) : letter;
}

std::string Controls::letter_at(const std::string& position) const {
    const auto& positions = keyboard_.layout.positions;
    const bool has_moved = position_of_letter(position) != position;
    if (positions.contains(position) && !has_moved) return position;
    for (const auto& [letter, its_position] : positions)
        if (its_position == position) return letter;
    return has_moved ? "" : position;
}

} // namespace steeple::host
