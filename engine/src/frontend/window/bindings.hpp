// What each key and each part of a gamepad does during play.
#pragma once

#include "frontend/window/game.hpp"

namespace steeple::host {

/// Presses or lets go of the game's button and the mods' buttons that a control is bound to.
void press_buttons(const Press& press, Game& game);
/// Runs the command of a key that has one, such as F2 for practice mode.
void run_shortcut(const Press& press, Game& game);

} // namespace steeple::host
