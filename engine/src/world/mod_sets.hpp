// Worlds with fewer mods than a run began with.
#pragma once

#include <steeple/world.hpp>

#include <set>

namespace steeple::host {

/// Without the mod `id` and those that need it.
std::vector<ModCode> without_mod(const std::vector<ModCode>& mods, const std::string& id);

/// Those with these ids, in the same order.
std::vector<ModCode> only_mods(std::vector<ModCode> mods, const std::set<std::string>& ids);
/// The ids, and those of the mods among `mods` that they need or would use.
std::set<std::string> with_dependencies(const std::vector<ModCode>& mods, std::set<std::string> ids);

/// Makes a world, passing over the options' tunables that none of its mods declares.
World make_world_with_known_tunables(const std::shared_ptr<const Level>& level, WorldOptions options);

} // namespace steeple::host
