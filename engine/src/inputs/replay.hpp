// Replays: input files whose comments say what a run was played with and what came of it.
#pragma once

#include "inputs/recording.hpp"
#include "inputs/run_info.hpp"

namespace steeple::host {

inline constexpr std::int64_t replay_format = 2;

struct Replay {
    /// Absent from a plain input file.
    std::optional<RunInfo> info;
    Recording recording;
    /// That of the file that it was read from.
    std::int64_t format = replay_format;
    /// A message for each thing in that file that was not applied.
    std::vector<std::string> notes = {};
};

std::string format_replay(const Replay& replay);
/// Throws an Error that names the file and quotes the comment that it cannot read.
Replay read_replay(const InputFile& inputs);

} // namespace steeple::host
