#pragma once

#include "saves/save_format.hpp"
#include "session/timeline.hpp"

namespace steeple::host {

/// One attempt at a level.
struct Run {
    /// From its start, with inputs that may already reach further.
    Run(World world, const WorldOptions& options, Recording recording, Notices& notices);
    /// From a save, in a world that has just been made. Throws if the save's state is malformed.
    Run(World world, const WorldOptions& options, Save save, Recording recording, Notices& notices);

    /// A copy to practise in, under a name of its own.
    [[nodiscard]] std::unique_ptr<Run> practice_copy() const;

    /// Call after going back along the timeline of a live run.
    void note_practice();
    /// Call after the timeline has been given other mods, or other builds of them.
    void note_other_mods();
    /// Call after the timeline has been given another version of the level.
    void note_other_level();

    [[nodiscard]] Marks marks() const;
    /// As it stands at the present tick.
    [[nodiscard]] RunInfo present_info() const;
    /// Up to the present tick.
    [[nodiscard]] Replay replay() const;
    [[nodiscard]] std::optional<std::int64_t> won_at() const;
    /// Whether the last tick was the one that won.
    [[nodiscard]] bool has_just_won() const;
    /// For a run that is no longer meant to be the file's.
    void drop_claims();
    /// The first claim of the file's that is false by now. It is given once.
    std::optional<FalseClaim> take_false_claim();
    /// The first tick at which the run was seen to differ from the file's hashes, or from such a claim.
    [[nodiscard]] std::optional<std::int64_t> desync() const;

    /// Unique in the data folder, and in the order of time.
    std::string name;
    RunInfo info;
    Timeline timeline;
    /// It has been played or edited since it was resumed or made.
    bool touched = false;
    /// The replay of its name ends in a win.
    bool filed_as_won = false;
    /// The header of the file that it is played from.
    std::optional<RunInfo> header;
    /// What a proof has made of its mark `rule_modded`, for as long as it stays won.
    std::optional<bool> proven_rule_modded;

private:
    std::optional<std::int64_t> false_claim_at_;
    Handle progress_;
};

std::string new_run_name();

} // namespace steeple::host
