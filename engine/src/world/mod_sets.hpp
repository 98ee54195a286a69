// Worlds with fewer mods than a run began with.
#pragma once

#include <steeple/world.hpp>

#include <set>

namespace steeple::host {

/// Without the mod `id` and those that need it.
std::vector<ModCode> without_mod(const std::vector<ModCode>& mods, const std::string& id);

/// Throws a Fault of its owner if the mod with that id is essential.
void refuse_to_lose(const std::vector<ModCode>& mods, const std::string& id, const std::string& reason);
/// Those with these ids, in the same order.
std::vector<ModCode> only_mods(std::vector<ModCode> mods, const std::set<std::string>& ids);
/// The ids, and those of the mods among `mods` that they need or would use.
std::set<std::string> with_dependencies(const std::vector<ModCode>& mods, std::set<std::string> ids);

/// Throws if the level has a required mod that the world lacks.
void require_mods(const World& world);

/// Makes a world, passing over the options' tunables that none of its mods declares.
World make_world_with_known_tunables(const std::shared_ptr<const Level>& level, WorldOptions options);

inline bool is_same_build(const ModCode& a, const ModCode& b) {
    return a.description == b.description || (a.origin.digest != 0 && a.origin.digest == b.origin.digest);
}

inline bool has_no_code(const ModCode& mod) {
    return mod.origin.digest != 0 && mod.description->recipe->create == nullptr;
}

} // namespace steeple::host
