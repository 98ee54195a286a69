#include "level_tools/world_blocks.hpp"

#include "level/terrain_system.hpp"

#include <fmt/format.h>

namespace steeple::host {

std::string describe_colour(Colour colour) { return fmt::format("{},{},{}", colour.red, colour.green, colour.blue); }

const Blocks& blocks_of(const World& world) {
    return static_cast<Owner*>(world.c_world())->store->system<TerrainSystem>().blocks();
}

Blocks all_blocks(const std::shared_ptr<const Level>& level, const ModFinder& find_mods) {
    return blocks_of(World{level, {.mods = find_mods ? find_mods() : std::vector<ModCode>{}}});
}

} // namespace steeple::host
