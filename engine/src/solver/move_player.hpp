// Plays moves in a world of its own, and says where they end.
#pragma once

#include "solver/goal_distance.hpp"
#include "solver/ledges.hpp"
#include "solver/state_key.hpp"

#include <steeple/player.hpp>

namespace steeple::host {
class CrashGuard;
class Theater;
} // namespace steeple::host

namespace steeple::solver {

/// Use it from one thread at a time. A mod's crash is thrown as an Error, after which it can only be destroyed.
class MovePlayer {
public:
    MovePlayer(const World& original, const IdleCycles& idle_cycles, std::optional<int> to_screen);
    ~MovePlayer();

    [[nodiscard]] World& world() { return *world_; }
    [[nodiscard]] const Body& body() const { return *body_; }
    [[nodiscard]] StateKey& key() { return key_; }
    /// Whether it is no use going on: the run is won, or a hook has failed since the last restore.
    [[nodiscard]] bool is_over() const { return progress_->won || failed_; }
    [[nodiscard]] bool has_failed() const { return failed_; }
    [[nodiscard]] bool is_rising() const { return body_->velocity.y * gravity_sign(*body_) < 0; }
    [[nodiscard]] bool is_sliding() const;

    void restore(const Snapshot& snapshot);
    void tick(Buttons buttons);
    void hold(Buttons buttons, int ticks);
    /// Runs until the player is held up and free to act, or hangs still, or has won. False if that never comes, if a
    /// hook fails, or if `judge_of_falls` says so.
    [[nodiscard]] bool land(const AirPress& press = {});
    /// Stops a slide, and lands.
    [[nodiscard]] bool brake();
    [[nodiscard]] bool play(const Move& move);

    /// `from` is where the move began: where time matters, it goes on mattering on that screen.
    [[nodiscard]] Place place(const Place& from);
    /// How long the last `land` was in the air.
    [[nodiscard]] int flight_ticks() const { return flight_ticks_; }

    /// Called after each tick, if set.
    std::function<void(Buttons)> on_tick;
    /// If set, `land` gives up on a long flight or on a fall away from the goal, and sets `has_stopped_a_fall`.
    const GoalDistance* judge_of_falls = nullptr;
    bool has_stopped_a_fall = false;
    /// How many ticks it has run.
    std::int64_t ticks_run = 0;
    /// The message of the first Fault since this was cleared.
    std::string fault;

private:
    void find_player();
    /// Whether a flight is unlikely enough to be left for later.
    [[nodiscard]] bool can_wait(Vec2 start, float fall, int ticks) const;
    /// Waits out the player's acts. False if the player is in the air again.
    bool get_up();
    [[noreturn]] void throw_crash();

    std::unique_ptr<World> world_;
    std::unique_ptr<host::CrashGuard> guard_;
    host::Store& store_;
    StateKey key_;
    Ledges ledges_;
    std::optional<int> to_screen_;

    /// The store's `version` when the four below were found.
    std::uint64_t version_ = 0;
    const Body* body_ = nullptr;
    const steeple_progress* progress_ = nullptr;
    const steeple_pose* pose_ = nullptr;
    const host::Theater* theater_ = nullptr;
    bool failed_ = false;
    int flight_ticks_ = 0;
};

} // namespace steeple::solver
