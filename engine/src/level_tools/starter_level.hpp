#pragma once

#include <steeple/level.hpp>

namespace steeple::host {

/// Walls, a floor, and easy ledges from side to side, with the goal on the last.
Level make_starter_level(int screens);

} // namespace steeple::host
