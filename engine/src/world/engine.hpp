// One world, assembled: its store, its systems and its tick.
#pragma once

#include "behaviour/actors/actor.hpp"
#include "behaviour/plans/task_graph.hpp"
#include "body/body.hpp"
#include "features/clock_holds.hpp"
#include "features/input_stage.hpp"
#include "state/snapshots.hpp"
#include "state/tunables.hpp"

#include <set>

namespace steeple::host {

class Surroundings;
namespace physics {
class Props;
}

/// Marks a tick or a call of the interface as being on the stack.
struct Busy {
    explicit Busy(Store& its_store) : store{its_store} { ++store.busy; }
    Busy(const Busy&) = delete;
    ~Busy() { --store.busy; }
    Store& store;
};

/// What a world shares with its forks, besides its recipes and its terrain.
struct Origin {
    std::vector<ModCode> mods;
    std::vector<ModFailure> failures;
    /// The state right after setup. Saves that wait to be written share it, and must not keep the mods loaded.
    std::shared_ptr<const SavedState> setup;
};

class Engine final : public Store {
public:
    /// Sets up the stock rules, the player and the mods, leaving out those that fail.
    static std::unique_ptr<Engine> assemble(const std::shared_ptr<const Level>& level, const WorldOptions& options);
    /// An empty world that is still being set up.
    explicit Engine(std::shared_ptr<Registry> shared_registry);
    ~Engine() { close(); }
    [[nodiscard]] std::unique_ptr<Engine> fork();

    void tick(const Buttons& buttons);
    /// A live tick adds the outside events that were posted; another drops them.
    void tick(const Buttons& buttons, const std::vector<OutsideEvent>& outside, bool live) {
        if (!live || !outside.empty()) input.supply(outside, live);
        tick(buttons);
    }
    void take_snapshot(Snapshot& into);
    void restore(const Snapshot& snapshot);
    [[nodiscard]] std::uint64_t hash();

    [[nodiscard]] std::function<SavedState()> save_state_later();
    std::vector<std::string> load_state(const SavedState& saved);

    [[nodiscard]] const Origin& origin() const { return *origin_; }
    [[nodiscard]] Buttons last_input() const { return std::bit_cast<Buttons>(last_input_); }

    Events& events = system<Events>();
    InputStage& input = system<InputStage>();
    Schedule& schedule = system<Schedule>();
    Tunables& tunables = system<Tunables>();
    ClockHolds& clock_holds = system<ClockHolds>();
    TerrainSystem& terrains = system<TerrainSystem>();
    Bodies& bodies = system<Bodies>();
    Actors& actors = system<Actors>();
    TaskGraphs& graphs = system<TaskGraphs>();
    physics::Props& props;

    /// The tick has nothing left to do but show itself, so the world may be copied.
    bool in_output_pass = false;
    std::set<std::string> owners_of_level_entities;
    /// Set once a session has shown it. No fork has them.
    std::shared_ptr<Surroundings> surroundings;
    std::vector<std::string> setup_log;
    /// Some mod has simulated ahead from this world.
    bool has_been_foreseen = false;

    /// What the last calls that return borrowed memory returned.
    struct {
        std::string description;
        std::string outside;
        steeple_tunable tunable{};
        Plan plan;
        std::optional<detail::FlatPlan> flat_plan;
    } answers;

private:
    friend class Assembly;

    void require_between_ticks(const char* what) const {
        if (busy > 0) [[unlikely]]
            throw_busy(what);
    }
    [[noreturn]] static void throw_busy(const char* what);
    void finish_setup();
    /// Turns the errors that owners have left set into faults.
    void collect_errors();
    [[noreturn]] void throw_fault();

    Snapshots snapshots_{*this};
    std::shared_ptr<const Origin> origin_;
    std::vector<SavedObject> dormant_;
    const float* timer_step_ = nullptr;
    steeple_buttons last_input_{};
};

inline Engine& engine_of(const World& world) { return static_cast<Engine&>(store_of(world)); }

} // namespace steeple::host
