// The two hashes in a replay, which are the same in every process and on every machine.
#pragma once

#include "base/digest.hpp"

#include <steeple/world.hpp>

namespace steeple::host {

/// Of what a run depends on: the tiles, the start, the goals and the tunables.
std::uint64_t fingerprint(const Level& level);

/// Of what a spectator could see of the run. docs/saves-and-replays.md defines its bytes.
std::uint64_t visible_hash(const World& world);

} // namespace steeple::host
