// What each key and each part of a gamepad does during play.
#pragma once

#include "frontend/window/gameplay.hpp"

namespace steeple::host {

/// Presses or lets go of the game's button and the mods' buttons that a control is bound to.
void press_buttons(const Press& press, Gameplay& game);
/// Does nothing unless the action is a shortcut for one of the game's commands, such as "practice".
void run_shortcut(const std::string& action, bool down, Gameplay& game);

} // namespace steeple::host
