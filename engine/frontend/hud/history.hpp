// What a player has done on a level over all their runs, besides the record.
#pragma once

#include "frontend/notebook.hpp"

#include <steeple/session.hpp>

namespace steeple::host {

/// One area of a run. It ends when the player first stands in a later one, or wins.
struct Segment {
    /// Its ticks are those at which it ended.
    Split end;
    /// How long it took, and the least that it has ever taken.
    std::optional<std::int64_t> length, best_length;
};

class History {
public:
    /// Reads that of the session's level.
    void open(const Session& session);
    /// Reads that in a save's folder, for `highest_screen` alone.
    void open(const std::filesystem::path& folder);
    /// Takes on what the live run has achieved.
    void note(const Session& session);

    /// From 0.
    [[nodiscard]] int highest_screen() const;
    /// An area beyond the goal is a secret until this run has found it.
    [[nodiscard]] std::vector<Segment> segments(const Session& session) const;
    /// Empty unless each area on the way to the goal has one.
    [[nodiscard]] std::optional<std::int64_t> sum_of_best(const Session& session) const;

private:
    [[nodiscard]] std::string key_of(const std::string& area) const { return version_ + " " + area; }

    Notebook notes_;
    /// The level's fingerprint, since times hold only for one version of it.
    std::string version_;
};

} // namespace steeple::host
