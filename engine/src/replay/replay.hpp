// Replays: input files whose comments say what a run was played with and what came of it.
#pragma once

#include "replay/recording.hpp"

#include <steeple/session.hpp>

namespace steeple::host {

/// The tick on which the player first stood in each area, by the area's name.
using SplitTimes = std::map<std::string, std::int64_t>;

struct RunInfo {
    std::string title;
    /// The level's fingerprint.
    std::uint64_t level = 0;
    /// Versions by id. Observers are left out.
    std::map<std::string, std::string> mods;
    std::map<std::string, float> tunables;
    std::int64_t clock = 0;

    Marks marks;
    SplitTimes splits;
    std::optional<std::int64_t> won_at;
    /// From this tick on the inputs do not give the run: it was resumed under other rules, or some were lost.
    std::optional<std::int64_t> broken_at;

    void break_at(std::int64_t tick) { broken_at = std::min(broken_at.value_or(tick), tick); }
};

/// The beginning of a run in this world.
RunInfo describe_run(const World& world, const WorldOptions& options);

struct Replay {
    /// Absent from a plain input file.
    std::optional<RunInfo> info;
    Recording recording;
};

std::string format_replay(const Replay& replay);
/// Throws an Error that names the file and quotes the comment that it cannot read.
Replay read_replay(const InputFile& inputs);

/// The options to play it with: its own settings, and over them those that the caller has given.
WorldOptions options_for(const Replay& replay, WorldOptions options);

/// The ids of the mods that only one of two runs has, or that they have in different versions.
std::vector<std::string> differing_mods(const RunInfo& recorded, const RunInfo& present);
/// A line for each reason why a replay may not play now as it did then.
std::vector<std::string> describe_differences(const RunInfo& recorded, const RunInfo& present);

} // namespace steeple::host
