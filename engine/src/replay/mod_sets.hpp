// Worlds with fewer mods than a run began with.
#pragma once

#include <steeple/world.hpp>

namespace steeple::host {

/// Without the mod `id` and those that need it.
std::vector<ModCode> without_mod(const std::vector<ModCode>& mods, const std::string& id);

/// Makes a world, passing over the options' tunables that none of its mods declares.
World make_world_with_known_tunables(const std::shared_ptr<const Level>& level, WorldOptions options);

} // namespace steeple::host
