// What the search is made of: moves, and the resting places that they lead to.
#pragma once

#include "state/fields.hpp"

#include <steeple/solver.hpp>

#include <cmath>

namespace steeple::solver {

/// It starts by xoring its arguments, so the first must be a constant or a hash that is unrelated to the second.
using host::mix;

/// Buttons held for a while during a flight.
struct AirPress {
    Buttons buttons;
    /// In ticks from the release of the jump.
    int delay = 0;
    int ticks = 0;
    /// It is made again after each `delay` ticks, for as long as the flight lasts.
    bool repeats = false;

    [[nodiscard]] bool covers(int tick) const {
        return tick >= delay && (repeats ? tick % delay : tick - delay) < ticks;
    }
};

/// Hold some buttons, let go, and come to rest. A jump, a walk and a wait differ only in the buttons.
struct Move {
    Buttons held;
    int ticks = 0;
    AirPress air = {};
    /// Push against a slide until it stops.
    bool brakes = false;
};

/// Tells ledges apart. Equal ids are the same ledge.
struct Footing {
    std::uint64_t id = 0;
    Ledge ledge;
};

/// All that the search knows of a resting state.
struct Place {
    Spot spot;
    /// Sideways, and 0 unless the player is sliding.
    float speed = 0;
    Footing footing;
    /// A hash of the fields that matter to a route.
    std::uint64_t context = 0;
    /// Hashes of where the colliders nearby are, roughly; 0 for none.
    std::array<std::uint64_t, 4> colliders{};
    std::int64_t ticks = 0;
    /// After how many ticks the surroundings repeat; 0 where time is taken to make no difference.
    int period = 0;
    /// The route ends here.
    bool is_target = false;
    /// Nothing can follow: the run is won.
    bool is_final = false;

    [[nodiscard]] bool is_same_as(const Place& other) const {
        return spot.position == other.spot.position && context == other.context && footing.id == other.footing.id;
    }
};

struct Arrival {
    Move move;
    Place place;
    /// Empty unless the move is a jump.
    JumpWindow window = {};
    /// -1 or 1 for the last step of a walk before a wall or a drop on that side.
    int edge = 0;
};

/// What the first look from a place showed to be worth coming back for.
struct Leads {
    /// Some button changes a flight.
    bool in_air = false;
    /// Some button changes a jump when it is held during the charge.
    bool in_charge = false;
    /// Some move ended in a long fall, which was not followed to its end.
    bool long_fall = false;
};

} // namespace steeple::solver
