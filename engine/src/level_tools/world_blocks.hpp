// The blocks that a world has, or could have, for the tools that explain a level's colours.
#pragma once

#include "level/blocks.hpp"

#include <steeple/level_tools.hpp>

namespace steeple::host {

/// As "R,G,B".
std::string describe_colour(Colour colour);

const Blocks& blocks_of(const World& world);

/// The stock blocks, and those of every mod that `find_mods` gives and that can be set up for the level.
Blocks all_blocks(const std::shared_ptr<const Level>& level, const ModFinder& find_mods);

} // namespace steeple::host
