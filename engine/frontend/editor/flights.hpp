// Single jumps, tried on a world with whatever mods it has.
#pragma once

#include <steeple/canvas.hpp>
#include <steeple/solver.hpp>

namespace steeple::host {

struct Flight {
    /// Of the middle of the hitbox, from the take-off until the player stands.
    std::vector<Vec2> path;
    bool is_full = false;
};

/// To both sides, with every third length of charge, for a fresh player whose feet are at `foot`. The world is left as
/// it was.
std::vector<Flight> fan_of_jumps(World& world, Point foot);
/// For each jump of a route from the start: how many pixels below its take-off the player ends up, at worst, after a
/// charge that is one tick outside its window.
std::vector<int> falls_of_misses(const World& world, const Solution& solution);

} // namespace steeple::host
