// The tables through which mods show the game.
#pragma once

#include "state/store.hpp"

namespace steeple::host {

const steeple_drawing_table* drawing_table();
const steeple_sound_table* sound_table();
const steeple_text_table* text_table();
const steeple_futures_table* futures_table();

} // namespace steeple::host
