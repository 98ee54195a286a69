#pragma once

#include "inputs/replay.hpp"
#include "session/keyframes.hpp"
#include "session/tick_guard.hpp"

#include <array>

namespace steeple::host {

/// What a session has to tell its caller.
struct Notices {
    std::vector<std::string> messages;
    std::uint64_t world_generation = 0;
    /// The mods that have been left out or switched off.
    std::vector<ModFailure> failures;
};

/// A world that can be put at any tick of its recording. Ticks that are only passed through run on a fork, which has
/// no devices to add buttons and no outputs to make a sound. Whatever runs a tick recovers from a mod's fault.
class Timeline {
public:
    /// The recording may reach past the world's present tick.
    Timeline(World world, WorldOptions options, Recording recording, SplitTimes splits, Notices& notices);
    /// A copy has a fork of the world, and so no local objects.
    Timeline(const Timeline& other);

    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] const World& world() const { return world_; }
    /// Without the mods that have been switched off.
    [[nodiscard]] const WorldOptions& options() const { return options_; }
    [[nodiscard]] bool lost_a_mod() const { return lost_a_mod_; }
    [[nodiscard]] const Recording& recording() const { return history_.recording; }
    [[nodiscard]] std::int64_t now() const { return world_.ticks(); }
    [[nodiscard]] std::int64_t first_tick() const { return history_.origin ? 0 : history_.keyframes.first_tick(); }
    [[nodiscard]] std::int64_t last_tick() const { return history_.recording.ticks(); }
    [[nodiscard]] std::optional<std::int64_t> desync() const { return history_.desync; }
    /// Those reached by now.
    [[nodiscard]] SplitTimes splits() const;

    /// Says that the recording leads here from a new world with these options. It is run when it is first needed.
    void set_origin(WorldOptions options) { history_.origin = std::move(options); }

    /// Runs the recording's next tick, which must exist.
    void play_tick() { play_ticks(now() + 1); }
    /// The same, and perhaps more, but none past `last` or past one that emits an event.
    void play_ticks(std::int64_t last);
    /// Runs a new tick in place of whatever lay ahead.
    void record_tick(TickInput input);
    void record_checkpoint();
    void seek(std::int64_t tick);
    /// Keeps the inputs that lie ahead. Throws, and changes nothing, for a bad name or value.
    void edit(Edit edit);
    void forget_future();
    /// Makes sure that the timeline goes back to a tick, or else moves `first_tick` on and says why.
    void reach_back_to(std::int64_t tick);
    /// The fork, at a tick that the timeline has reached back to. It is good until the next call of anything here. May
    /// throw a Fault.
    World& fork_at(std::int64_t tick);
    /// For running a tick on that fork.
    [[nodiscard]] TickGuard& guard() { return *guard_; }
    /// Replaces the world with one in the same state that has no local objects.
    void shed_local_objects();

    /// A world with other mods or another level, in the present state. It is of no use if there are failures.
    struct Successor {
        World world;
        WorldOptions options;
        std::vector<std::string> remarks = {};
        std::vector<ModFailure> failures = {};
    };
    [[nodiscard]] Successor prepare_for(std::vector<ModCode> mods) const;
    /// The player's body stays as it is, even where it has not left the old start.
    [[nodiscard]] Successor prepare_for(const std::shared_ptr<const Level>& level) const;
    /// The timeline then begins at the present tick.
    void move_to(Successor next);

    /// Goes on from the present state without the mod at fault and those that need it, and says so. `when` is such as
    /// "on tick 5".
    void switch_off(const Fault& fault, const std::string& when);

    /// Takes over the slots of a copy, if that still has the same mods.
    void take_slots(Timeline& copy);
    /// Takes those of the other's slots whose inputs begin this recording too.
    void take_slots_in_common(const Timeline& other);
    void save_slot(int slot);
    bool load_slot(int slot);
    [[nodiscard]] std::optional<std::int64_t> slot_tick(int slot) const;

    /// A tick before which the recording is as it was at the last call.
    std::int64_t take_unchanged_until() { return std::exchange(unchanged_until_, last_tick()); }

private:
    struct History {
        Recording recording;
        Keyframes keyframes;
        SplitTimes splits;
        /// The furthest tick that has been run.
        std::int64_t explored;
        std::optional<std::int64_t> desync = {};
        /// Set while the ticks before the first keyframe have yet to be run.
        std::optional<WorldOptions> origin = {};
    };
    struct Slot {
        History history;
        std::int64_t tick;
    };

    static Successor make_successor(const std::shared_ptr<const Level>& level, const WorldOptions& options,
                                    const SavedState& state);
    /// A live tick has no spawn, and takes the outside events that were posted.
    void run_tick(World& world, const TickInput& input, bool live = false);
    template <class Tick>
    void run_guarded(World& world, const Tick& tick);
    void arrive(World& world);
    void apply_edits(World& world, bool is_new);
    void explore(const World& world);
    void note_splits(const World& world);
    void compare_hash(const World& world, std::int64_t tick);
    void forget_results_after(std::int64_t tick);
    void recover(const Fault& fault, std::int64_t good_tick);
    std::optional<std::string> find_mod_behind(std::int64_t failed_tick);
    void announce_world();

    World world_;
    std::optional<World> fork_;
    std::optional<TickGuard> guard_;
    WorldOptions options_;
    History history_;
    Notices& notices_;
    std::array<std::optional<Slot>, Session::slot_count> slots_;
    Handle body_{};
    std::size_t area_count_ = 0;
    /// The tick that the fork was about to run.
    std::int64_t attempted_ = 0;
    std::int64_t unchanged_until_ = 0;
    bool lost_a_mod_ = false;
};

} // namespace steeple::host
