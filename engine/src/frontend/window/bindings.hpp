// What each key and each part of a gamepad does.
#pragma once

#include "frontend/window/game.hpp"

#include <SFML/Window/Event.hpp>

namespace steeple::host {

/// Passes on an event of a keyboard or a gamepad, and ignores any other.
void dispatch(const sf::Event& event, Game& game);

} // namespace steeple::host
