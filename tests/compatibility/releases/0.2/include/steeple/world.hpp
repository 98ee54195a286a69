// The world as the program that owns it sees it. Mods get only its base, WorldView.
#pragma once

#include <steeple/level.hpp>
#include <steeple/mod_code.hpp>
#include <steeple/saved_state.hpp>

#include <cstddef>

namespace steeple {

namespace host {
class Engine;
struct Structure;
class Snapshots;
} // namespace host

/// A hook threw, or a step left a position or velocity that is not finite. The tick was finished without that hook's
/// work, so the world can go on, or be restored to before it.
class Fault : public Error {
public:
    Fault(const std::string& message, std::string culprit) : Error{message}, owner{std::move(culprit)} {}
    /// The id of the mod whose code it was, "steeple" or "program".
    std::string owner;
};

/// A mod that is not in the world, because its setup or that of a mod that it needs failed.
struct ModFailure {
    std::string id;
    std::string reason;
};

struct WorldOptions {
    /// Set up in this order.
    std::vector<ModCode> mods = {};
    /// Applied last, over the mods' and the level's values. An unknown name is an error.
    std::map<std::string, float> tunables = {};
    /// The world clock during the first tick.
    std::int64_t clock = 0;
    /// The level's scripts that have failed, and are to be left out.
    std::vector<host::ModOrigin> failed_scripts = {};
};

/// A world's state as raw bytes, for use within this process. It may be read by many threads at once.
class Snapshot {
public:
    [[nodiscard]] bool empty() const { return structure_ == nullptr; }
    /// Not counting the list of objects, which snapshots share while it stays the same.
    [[nodiscard]] std::size_t size_in_bytes() const { return bytes_.size(); }

private:
    friend class host::Snapshots;
    std::shared_ptr<const host::Structure> structure_;
    std::vector<std::byte> bytes_;
};

/// What one step did during a tick.
struct StepReport {
    Handle body;
    Handle step;
    Body before;
    Body after;
    Flow flow;
    /// The context's flags that are set once it has run.
    std::vector<std::string> flags;
    std::int64_t nanoseconds;
};

/// Owns a simulation. Views and Refs of it stay good when it is moved. Use each world from one thread at a time.
/// Snapshots, restores, forks and saved states are legal between ticks, and throw inside a hook.
class World : public WorldView {
public:
    /// A world with no level and no player, for entities, trees, acts, actors and task graphs alone.
    World();
    explicit World(const WorldOptions& options);
    /// A mod whose setup fails is left out, and listed in `mod_failures`.
    explicit World(Level level, const WorldOptions& options = {});
    explicit World(std::shared_ptr<const Level> level, const WorldOptions& options = {});
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    /// Throws a Fault, once the tick is over, if some hook failed.
    void tick(Buttons buttons = {});
    /// The buttons that the last tick was given, with those that local input behaviours added: what to record.
    [[nodiscard]] Buttons last_input() const;
    /// What the last tick emitted, and what has been since. The events' `data` is null.
    [[nodiscard]] std::span<const Cue> cues() const;
    [[nodiscard]] std::span<const steeple_event> emitted() const;
    /// Errors that did not stop anything, such as a prologue cycle, and warnings: at most 256, each given once.
    std::vector<std::string> take_reports();

    [[nodiscard]] Snapshot snapshot() const;
    /// Reuses the snapshot's memory.
    void snapshot(Snapshot& into) const;
    /// The snapshot may be of any world that has the same kinds. Runs no hooks, except that each observer is notified
    /// once. Throws, and changes nothing, if a kind is unknown here.
    void restore(const Snapshot& snapshot);
    /// A world in the same state that shares the level and the recipes, and has its own objects.
    [[nodiscard]] World fork() const;
    /// Of all the simulation's state, by name: equal worlds give equal hashes in any process.
    [[nodiscard]] std::uint64_t hash() const;

    [[nodiscard]] SavedState save_state() const;
    /// Takes on a saved state, which other mods or versions may have made. What this world's setup has added since
    /// stays. Objects of absent mods are put aside, and go into later `save_state`s for their return. Gives a line for
    /// each thing that could not be carried over. Throws, and changes nothing, if the state is malformed.
    std::vector<std::string> load_state(const SavedState& state);

    /// A view for a front end. What is made through it is local: in no snapshot, fork, save or hash, and left in
    /// place by restores while its parent exists. Its kinds need names of their own.
    [[nodiscard]] WorldView local() const;
    /// Has `observer` called after each step of each body, which is slow. An empty function stops that.
    void trace_steps(std::function<void(const StepReport&)> observer);

    /// Null in a world without a level.
    [[nodiscard]] const std::shared_ptr<const Level>& level() const;
    /// The mods that are in the world, in the order they were set up.
    [[nodiscard]] const std::vector<ModCode>& mods() const;
    [[nodiscard]] const std::vector<ModFailure>& mod_failures() const;
    /// The blocks that the level names and nothing has defined. Their tiles are empty.
    [[nodiscard]] std::vector<std::string> missing_blocks() const;

private:
    explicit World(std::unique_ptr<host::Engine> engine);
    std::unique_ptr<host::Engine> engine_;
};

} // namespace steeple
