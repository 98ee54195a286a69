// Referees a run, and checks that it can be trusted to rewind, save and replay.
#pragma once

#include <steeple/session.hpp>

namespace steeple {

struct Divergence {
    /// The first tick, from 1, after which two worlds that should be equal were not.
    std::int64_t tick = 0;
    /// The id of the mod to blame, or "steeple".
    std::string owner;
    /// What was compared and what differed, for people.
    std::string message;
};

struct Verification {
    std::int64_t ticks = 0;
    /// How many of the replay's hashes matched.
    std::int64_t hashes = 0;
    std::optional<Divergence> divergence;
    /// How the level, the mods or the settings differ from those that the replay was recorded with.
    std::vector<std::string> notes;
    std::optional<std::int64_t> won_at = {};
    /// Those that the replay admits to, and those that its run shows.
    Marks marks = {};
    /// Those that it was played with.
    std::vector<ModCode> mods = {};
};

/// Plays `inputs` and compares a replay's hashes and claims. Then plays them again and checks that each tick has the
/// same result after a restore in place and in a fork, and now and then after a saved state is loaded into a fresh
/// world.
Verification verify(const std::shared_ptr<const Level>& level, const WorldOptions& options, const InputFile& inputs,
                    const InstalledMods& installed = {});

} // namespace steeple
