// Digests that are the same in every process and on every machine. They find accidents, not forgeries.
#pragma once

#include <steeple/world.hpp>

namespace steeple::host {

using OwnerHashes = std::map<std::string, std::uint64_t>;

std::uint64_t checksum(std::string_view bytes);

/// Of what a run depends on: the tiles, the start, the goals and the tunables.
std::uint64_t fingerprint(const Level& level);

/// Of what a spectator could see of the run. docs/saves-and-replays.md defines its bytes.
std::uint64_t visible_hash(const World& world);

/// The mod that an object is down to: the one that defined it or, if the engine did, the one that made it.
const std::string& responsible_for(const SavedObject& object);

/// A hash of the objects that each owner is responsible for.
OwnerHashes hash_by_owner(const SavedState& state);

} // namespace steeple::host
