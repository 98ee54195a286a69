// The restore law, checked along a recording.
#pragma once

#include "inputs/replay.hpp"

namespace steeple::host {

/// Two runs of one tick that came out differently, or a tick that failed.
struct Breach {
    std::int64_t tick = 0;
    /// What was tried and what differed.
    std::string message;
    /// The mod whose hook failed, or whose step made another result of the same body. Empty if there is none.
    std::string culprit = {};
    /// The mods whose own state differed.
    std::vector<std::string> owners = {};
    /// It is the recording's hash that differed, and not a second run.
    bool is_desync = false;
};

struct LawReport {
    std::int64_t ticks = 0;
    std::int64_t hashes = 0;
    std::optional<Breach> breach;
    /// Only its splits and its win.
    RunInfo found;
};

/// Stops at the first breach of the law, or the first of the recording's hashes that differs.
LawReport check_law(const std::shared_ptr<const Level>& level, const WorldOptions& options, const Recording& recording);

} // namespace steeple::host
