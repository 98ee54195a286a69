// Traces (.csv): the player's state after each tick. docs/input-files.md gives the format.
#pragma once

#include <steeple/world.hpp>

namespace steeple {

inline constexpr std::string_view trace_header = "tick,x,y,vx,vy,screen,grounded,knocked\n";

/// The row for the tick that has just run, with its line end. The world must have a player.
std::string trace_row(const WorldView& world);

} // namespace steeple
