// The sample game.
#pragma once

#include <steeple/game.hpp>

namespace steeple::tower {

Game game();

} // namespace steeple::tower
