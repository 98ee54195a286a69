// How a body, which knows only colliders, acts on the props behind them.
#pragma once

#include "props/box2d_step.hpp"
#include "props/state.hpp"

namespace steeple::host::physics {

/// A body further than this from a prop's bounds has nothing to do with it.
inline constexpr int company_reach = 4;

/// What the body did to the prop in the tick that it has just run, judged by where it stands and how it was moving.
std::optional<Press> press_of(const Body& body, Handle entity, const Prop& prop);

/// A body takes a gentle slant for a floor with a wall at each pixel's rise. This lifts one that is about to walk or
/// jump up such a side of the collider by as much as it takes.
void help_uphill(Body& body, const Collider& collider, Obstacles& obstacles);

} // namespace steeple::host::physics
