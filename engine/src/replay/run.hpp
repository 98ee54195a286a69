#pragma once

#include "replay/save_format.hpp"
#include "replay/timeline.hpp"

namespace steeple::host {

/// One attempt at a level.
struct Run {
    /// From its start, with inputs that may already reach further.
    Run(World world, const WorldOptions& options, Recording recording, Notices& notices);
    /// From a save, in a world that has just been made. Throws if the save's state is malformed.
    Run(World world, const WorldOptions& options, Save save, Recording recording, Notices& notices);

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

    /// Unique in the data folder, and in the order of time.
    std::string name;
    RunInfo info;
    Timeline timeline;
    /// It has been played or edited since it was resumed or made.
    bool touched = false;
    /// The replay of its name ends in a win.
    bool filed_as_won = false;

private:
    Handle progress_;
};

std::string new_run_name();

} // namespace steeple::host
