#include "frontend/window/bindings.hpp"

#include "frontend/window/mod_keys.hpp"

namespace steeple::host {
namespace {

using Key = sf::Keyboard;

constexpr auto button_keys = std::to_array<std::pair<Key::Key, Button>>({
    {Key::Left, Button::left},
    {Key::A, Button::left},
    {Key::Right, Button::right},
    {Key::D, Button::right},
    {Key::Up, Button::up},
    {Key::W, Button::up},
    {Key::Down, Button::down},
    {Key::S, Button::down},
    {Key::Space, Button::jump},
});

constexpr auto command_keys = std::to_array<std::pair<Key::Key, Command>>({
    {Key::P, Command::pause},
    {Key::H, Command::help},
    {Key::Tab, Command::splits},
    {Key::G, Command::ghost},
    {Key::M, Command::mute},
    {Key::F2, Command::practice},
    {Key::N, Command::new_run},
    {Key::Comma, Command::step_back},
    {Key::Period, Command::step_forward},
    {Key::LBracket, Command::seek_back},
    {Key::RBracket, Command::seek_forward},
    {Key::Home, Command::seek_start},
    {Key::End, Command::seek_end},
    {Key::F5, Command::save_slot},
    {Key::F9, Command::load_slot},
    {Key::PageUp, Command::screen_up},
    {Key::PageDown, Command::screen_down},
    {Key::Hyphen, Command::slower},
    {Key::Subtract, Command::slower},
    {Key::Equal, Command::faster},
    {Key::Add, Command::faster},
    {Key::T, Command::take_over},
});

/// Of an axis that runs from -100 to 100.
constexpr float stick_threshold = 50;
/// Pads number their face buttons differently, so all four jump.
constexpr unsigned face_buttons = 4;
constexpr unsigned start_button = 7;

/// A number for each axis and button of each pad, after those of the keys.
int pad_source(unsigned pad, unsigned part) {
    return Key::KeyCount + static_cast<int>(pad * sf::Joystick::ButtonCount + part);
}

void on_key(Key::Key key, bool down, Game& game) {
    for (const auto& [bound, button] : button_keys)
        if (bound == key) game.set_button(button, key, down);
    press_mod_buttons(key, down, game);
    if (key == Key::R) game.set_rewinding(down);
    if (!down) return;
    for (const auto& [bound, command] : command_keys)
        if (bound == key) game.run(command);
    if (key >= Key::Num0 && key <= Key::Num9) game.choose_slot(key - Key::Num0);
}

void on_axis(const sf::Event::JoystickMoveEvent& move, Game& game) {
    const bool sideways = move.axis == sf::Joystick::X || move.axis == sf::Joystick::PovX;
    if (!sideways && move.axis != sf::Joystick::Y && move.axis != sf::Joystick::PovY) return;
    const int source = pad_source(move.joystickId, move.axis);
    game.set_button(sideways ? Button::left : Button::up, source, move.position < -stick_threshold);
    game.set_button(sideways ? Button::right : Button::down, source, move.position > stick_threshold);
}

void on_pad_button(const sf::Event::JoystickButtonEvent& press, bool down, Game& game) {
    if (press.button < face_buttons) game.set_button(Button::jump, pad_source(press.joystickId, press.button), down);
    if (press.button == start_button && down) game.run(Command::pause);
}

} // namespace

void dispatch(const sf::Event& event, Game& game) {
    switch (event.type) {
    case sf::Event::KeyPressed: return on_key(event.key.code, true, game);
    case sf::Event::KeyReleased: return on_key(event.key.code, false, game);
    case sf::Event::JoystickMoved: return on_axis(event.joystickMove, game);
    case sf::Event::JoystickButtonPressed: return on_pad_button(event.joystickButton, true, game);
    case sf::Event::JoystickButtonReleased: return on_pad_button(event.joystickButton, false, game);
    case sf::Event::JoystickDisconnected:
    case sf::Event::LostFocus: release_observers_buttons(game); return game.lose_input();
    default: return;
    }
}

} // namespace steeple::host
