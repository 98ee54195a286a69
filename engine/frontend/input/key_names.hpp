// The keys that can be bound, and SFML's codes for them. Each is named for what a US keyboard has in its place.
#pragma once

#include "frontend/input/window_event.hpp"

#include <vector>

namespace steeple::host {

std::vector<std::string> key_names();

/// `code` is an sf::Keyboard::Scancode where SFML has those, and otherwise an sf::Keyboard::Key.
Press key_press(int code, bool down);

/// As it is now. It needs a display.
DeviceLayout keyboard_layout();

/// Whether SFML is 2.6 or later, and so reports keys by position.
bool has_scancodes();

} // namespace steeple::host
