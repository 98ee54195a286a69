// The events that frame a level and its ticks. Listen to them with no subject.
#pragma once

#include <steeple/basics.hpp>

namespace steeple::event {

/// Once in each new world, when every mod is set up and the tunables are final. It still counts as setup, so it is
/// the place to look at the level's blocks.
inline constexpr Name level_start{"level_start"};
/// Before the input behaviours, and before the output behaviours.
inline constexpr Name tick_start{"tick_start"}, tick_end{"tick_end"};

} // namespace steeple::event
