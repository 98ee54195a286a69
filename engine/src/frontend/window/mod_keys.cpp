#include "frontend/window/mod_keys.hpp"

#include <steeple/input.hpp>

namespace steeple::host {
namespace {

using Key = sf::Keyboard;

/// Empty for a key that cannot be bound.
std::string name_of(Key::Key key) {
    if (key >= Key::A && key <= Key::Z) return {static_cast<char>('A' + (key - Key::A))};
    if (key >= Key::Num0 && key <= Key::Num9) return {static_cast<char>('0' + (key - Key::Num0))};
    switch (key) {
    case Key::Space: return "Space";
    case Key::Enter: return "Enter";
    case Key::Backspace: return "Backspace";
    case Key::Insert: return "Insert";
    case Key::Delete: return "Delete";
    case Key::LShift: return "LeftShift";
    case Key::RShift: return "RightShift";
    case Key::LControl: return "LeftControl";
    case Key::RControl: return "RightControl";
    case Key::LAlt: return "LeftAlt";
    case Key::RAlt: return "RightAlt";
    case Key::Left: return "Left";
    case Key::Right: return "Right";
    case Key::Up: return "Up";
    case Key::Down: return "Down";
    default: return {};
    }
}

} // namespace

void press_mod_buttons(Key::Key key, bool down, Game& game) {
    const std::string name = name_of(key);
    if (name.empty()) return;
    // Every bit, since the key may have been rebound, or the mods changed, while it was down.
    for (int bit = 0; !down && bit < mod_button_limit; ++bit) game.set_button(mod_button(bit), key, false);

    const Input input{game.session().world().local()};
    for (const ModButton& button : input.buttons()) {
        if (button.key != name) continue;
        if (button.mask == 0)
            input.hold(button.name, down);
        else if (down)
            game.set_button(mod_button(std::countr_zero(button.mask)), key, true);
    }
}

void release_observers_buttons(Game& game) {
    const Input input{game.session().world().local()};
    for (const ModButton& button : input.buttons())
        if (button.mask == 0) input.hold(button.name, false);
}

} // namespace steeple::host
