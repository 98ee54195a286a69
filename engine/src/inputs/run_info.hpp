// What a run is played with and what came of it, and how that compares with another playing of its inputs.
#pragma once

#include <steeple/session.hpp>

namespace steeple::host {

/// The tick on which the player first stood in each area, by the area's name.
using SplitTimes = std::map<std::string, std::int64_t>;
using ModIds = std::set<std::string>;

struct RunInfo {
    std::string title;
    /// The level's fingerprint. A header without one was typed, and so may not list all its mods.
    std::optional<std::uint64_t> level;
    /// Versions by id. Observers are left out, unless another mod needs them.
    std::map<std::string, std::string> mods;
    std::map<std::string, float> tunables;
    std::int64_t clock = 0;
    std::string release;
    std::string box2d;

    /// Those of `mods` that the level uses, with what they need. No file holds these.
    ModIds level_mods;
    /// Those of `mods` that the level does not use, and that say that they leave the rules alone. A save holds these. A
    /// replay leaves them out once a proof has shown that they took no part.
    ModIds idle_mods;

    Marks marks;
    SplitTimes splits;
    std::optional<std::int64_t> won_at;
    /// From this tick on the inputs do not give the run: it was resumed under other rules, or some were lost.
    std::optional<std::int64_t> broken_at;

    void break_at(std::int64_t tick) { broken_at = std::min(broken_at.value_or(tick), tick); }
    /// Takes on the other's mods, beside its own.
    void add_mods_of(const RunInfo& other);
    /// `mods` without the idle ones.
    [[nodiscard]] std::map<std::string, std::string> active_mods() const;
    /// Whether a proof could make a record of it.
    [[nodiscard]] bool is_unaided_win() const { return won_at && !marks.practised && !marks.assisted; }
};

/// The beginning of a run in this world.
RunInfo describe_run(const World& world, const WorldOptions& options);

/// Adds the area in which a body stands, if it is the first time.
void note_split(const Level& level, const Body& body, std::int64_t tick, SplitTimes& splits);

/// The options to play a replay with: its own mods and settings, and over those the settings that the caller has given.
/// Of the mods that are on, the observers stay, and so do `level_mods`.
WorldOptions options_for(const RunInfo& recorded, WorldOptions given, const ModIds& level_mods,
                         const InstalledMods& installed);

/// The ids of the mods that a replay names, and that are absent or of another version.
std::vector<std::string> differing_mods(const RunInfo& recorded, const RunInfo& present);
/// A line for each reason why a replay may not play in this world as it did then.
std::vector<std::string> describe_differences(const RunInfo& recorded, const World& world, const WorldOptions& options);

struct FalseClaim {
    std::int64_t tick = 0;
    std::string message;
};

/// The first of a header's splits and its win that a run has contradicted, `ticks` into it. At the end of the inputs,
/// what has not come never will.
std::optional<FalseClaim> find_false_claim(const RunInfo& claimed, const RunInfo& found, const Level& level,
                                           std::int64_t ticks, bool is_end);

} // namespace steeple::host
