#include "frontend/window/devices.hpp"

#include <SFML/Window/Event.hpp>

#include <array>
#include <cctype>
#include <map>

namespace steeple::host {
namespace {

using Key = sf::Keyboard;

constexpr auto named_keys = std::to_array<std::pair<Key::Key, const char*>>({
    {Key::Left, "Left"},
    {Key::Right, "Right"},
    {Key::Up, "Up"},
    {Key::Down, "Down"},
    {Key::Space, "Space"},
    {Key::Enter, "Enter"},
    {Key::Escape, "Escape"},
    {Key::Tab, "Tab"},
    {Key::Backspace, "Backspace"},
    {Key::Insert, "Insert"},
    {Key::Delete, "Delete"},
    {Key::Home, "Home"},
    {Key::End, "End"},
    {Key::PageUp, "PageUp"},
    {Key::PageDown, "PageDown"},
    {Key::Pause, "Pause"},
    {Key::LShift, "LeftShift"},
    {Key::RShift, "RightShift"},
    {Key::LControl, "LeftControl"},
    {Key::RControl, "RightControl"},
    {Key::LAlt, "LeftAlt"},
    {Key::RAlt, "RightAlt"},
    {Key::LBracket, "LeftBracket"},
    {Key::RBracket, "RightBracket"},
    {Key::Comma, "Comma"},
    {Key::Period, "Period"},
    {Key::Semicolon, "Semicolon"},
    {Key::Quote, "Quote"},
    {Key::Slash, "Slash"},
    {Key::Backslash, "Backslash"},
    {Key::Tilde, "Tilde"},
    {Key::Hyphen, "Minus"},
    {Key::Equal, "Equals"},
    {Key::Add, "NumPlus"},
    {Key::Subtract, "NumMinus"},
    {Key::Multiply, "NumTimes"},
    {Key::Divide, "NumSlash"},
});

/// The two ends of each of SFML's axes. A trigger rests at its lower end, which is therefore no control.
constexpr std::array<std::array<const char*, 2>, sf::Joystick::AxisCount> axis_ends{{
    {"StickLeft", "StickRight"},
    {"StickUp", "StickDown"},
    {"", "LeftTrigger"},
    {"", "RightTrigger"},
    {"Stick2Left", "Stick2Right"},
    {"Stick2Up", "Stick2Down"},
    {"PadLeft", "PadRight"},
    {"PadUp", "PadDown"},
}};

/// Of an axis that runs from -100 to 100. The gap keeps a stick that trembles at the edge from pressing again and
/// again.
constexpr float push_threshold = 50, release_threshold = 40;

std::string key_name(int key) {
    if (key >= Key::A && key <= Key::Z) return {static_cast<char>('A' + (key - Key::A))};
    if (key >= Key::Num0 && key <= Key::Num9) return std::to_string(key - Key::Num0);
    if (key >= Key::Numpad0 && key <= Key::Numpad9) return "Num" + std::to_string(key - Key::Numpad0);
    if (key >= Key::F1 && key <= Key::F15) return "F" + std::to_string(key - Key::F1 + 1);
    for (const auto& [code, name] : named_keys)
        if (code == key) return name;
    return {};
}

std::string button_name(unsigned button) { return "Button" + std::to_string(button + 1); }

/// A number for each button, and then each end of each axis, of each pad, after those of the keys.
int pad_source(unsigned pad, unsigned part) {
    constexpr unsigned parts = sf::Joystick::ButtonCount + 2 * sf::Joystick::AxisCount;
    return Key::KeyCount + static_cast<int>(pad * parts + part);
}

} // namespace

std::vector<std::string> control_names(Device device) {
    std::vector<std::string> names;
    if (device == Device::keyboard) {
        for (int key = 0; key < Key::KeyCount; ++key) names.push_back(key_name(key));
    } else {
        for (unsigned button = 0; button < sf::Joystick::ButtonCount; ++button) names.push_back(button_name(button));
        for (const auto& ends : axis_ends) names.insert(names.end(), ends.begin(), ends.end());
    }
    std::erase(names, "");
    return names;
}

std::string control_label(const std::string& control) {
    const std::map<std::string, std::string> arrows{{"Left", "←"}, {"Right", "→"}, {"Up", "↑"}, {"Down", "↓"}};
    if (control == "Escape") return "Esc";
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

std::vector<Press> DeviceReader::read(const sf::Event& event) {
    if (event.type == sf::Event::KeyPressed || event.type == sf::Event::KeyReleased)
        return {{Device::keyboard, key_name(event.key.code), event.type == sf::Event::KeyPressed, event.key.code}};
    if (event.type == sf::Event::JoystickButtonPressed || event.type == sf::Event::JoystickButtonReleased) {
        const auto [pad, button] = event.joystickButton;
        return {{Device::pad, button_name(button), event.type == sf::Event::JoystickButtonPressed,
                 pad_source(pad, button)}};
    }
    if (event.type != sf::Event::JoystickMoved) return {};

    const auto [pad, axis, position] = event.joystickMove;
    std::vector<Press> presses;
    // The end that the stick has left comes first.
    for (const unsigned end : {position < 0 ? 1U : 0U, position < 0 ? 0U : 1U}) {
        const std::string name = axis_ends.at(axis)[end];
        const int source = pad_source(pad, sf::Joystick::ButtonCount + 2 * axis + end);
        const bool was_down = pushed_.contains(source);
        const bool down = (end == 0 ? -position : position) > (was_down ? release_threshold : push_threshold);
        if (name.empty() || down == was_down) continue;
        if (down)
            pushed_.insert(source);
        else
            pushed_.erase(source);
        presses.push_back({Device::pad, name, down, source});
    }
    return presses;
}

} // namespace steeple::host
