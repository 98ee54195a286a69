// The events that frame a level and its ticks. Listen to them with no subject.
#pragma once

#include <steeple/state.hpp>

namespace steeple {
namespace event {

/// Once in each new world, when every mod is set up and the tunables are final. It still counts as setup, so it is
/// the place to look at the level's blocks.
inline constexpr Name level_start{"level_start"};
/// Before the input behaviours, and before the output behaviours.
inline constexpr Name tick_start{"tick_start"}, tick_end{"tick_end"};

} // namespace event

/// Whether the level has a tile of the block. Ask from `level_start` on.
inline bool is_in_level(const BlockRef& block) { return block.in({UINT64_MAX, 0}); }

} // namespace steeple
