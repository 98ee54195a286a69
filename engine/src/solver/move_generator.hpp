// Tries the moves that can be made from one resting state.
#pragma once

#include "solver/move_player.hpp"

namespace steeple::solver {

struct Findings {
    std::vector<Arrival> arrivals;
    Leads leads;
    std::int64_t ticks = 0;
    /// The message of the first hook that failed, if any did.
    std::string fault;
};

/// What it finds depends only on the state and the question, never on what it tried before.
class MoveGenerator {
public:
    MoveGenerator(const World& original, const IdleCycles& idle_cycles, const GoalDistance& distance,
                  const SolveOptions& options);

    /// Plays a move from `before`, and gives the state after it.
    [[nodiscard]] Snapshot arrive(const Snapshot& before, const Move& move);

    /// The calls below try moves from here. `state` must last until `take_findings`. In a tall tower most ticks would
    /// go on long falls, so they are followed only on request.
    void stand_at(const Snapshot& state, const Place& place, bool follows_falls);
    /// With every length of charge. `direction` is -1, 0 or 1.
    void jump(int direction);
    /// The same with the buttons that change a jump, in the ways that `leads` names.
    void jump_with_tricks(int direction, Leads leads);
    /// Each way, for up to `ticks`.
    void walk(int ticks);
    /// Up, down and mods' buttons, on the ground.
    void press_buttons();
    /// Through one period.
    void wait(int period);
    /// Waits, if a sample of jumps shows that waiting makes a difference here.
    void wait_if_it_matters();
    [[nodiscard]] Findings take_findings();

private:
    /// Where one length of charge leads.
    struct Flight {
        std::optional<Arrival> touchdown;
        /// If the touchdown slides.
        std::optional<Arrival> stop;
        int ticks = 0;

        /// Equal for flights that end on the same ledge. 0 for one that does not end.
        [[nodiscard]] std::uint64_t destination() const;
    };

    void charge(Buttons held);
    /// Ends a move whose buttons have just been held.
    [[nodiscard]] Flight finish(const Move& move);
    [[nodiscard]] Flight fly(int hold, const AirPress& press = {});
    /// A hash of where `fly` touches down, or else of where it is after `ticks`.
    [[nodiscard]] std::uint64_t trial(int hold, const AirPress& press, int ticks);
    /// A hash of where a move ends, or else of where it was given up.
    [[nodiscard]] std::uint64_t outcome(const Snapshot& from, const Move& move);
    /// Every length of the last charge, the shortest first.
    [[nodiscard]] std::vector<Flight> fan();
    void report(const std::vector<Flight>& fan);
    void report(const Flight& flight, int edge = 0);
    void look_for_tricks(int direction, int hold);
    void fly_with(Buttons button, const std::vector<Flight>& plain);
    void hold_on_ground(Buttons held, int limit, int stride);

    MovePlayer move_player_;
    const GoalDistance& distance_;
    int least_window_;
    /// Up, down and each of the mods' buttons.
    std::vector<Buttons> other_buttons_;

    const Snapshot* state_ = nullptr;
    Place here_;
    Findings findings_;

    /// The state after each tick of the last charge, so that its lengths share their ticks.
    std::vector<Snapshot> charges_;
    Buttons charge_buttons_;
    int longest_charge_ = 0;
    bool charge_fills_ = false;
    Snapshot scratch_;
};

} // namespace steeple::solver
