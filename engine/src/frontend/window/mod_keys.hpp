// Presses mods' own buttons with the keys that they are bound to.
#pragma once

#include "frontend/window/game.hpp"

#include <SFML/Window/Keyboard.hpp>

namespace steeple::host {

void press_mod_buttons(sf::Keyboard::Key key, bool down, Game& game);
/// Observers' buttons have no bit, so they are not in the latch, and are let go apart from it.
void release_observers_buttons(Game& game);

} // namespace steeple::host
