// The parts of the player.
#pragma once

#include "rules.hpp"
#include "steps/motion.hpp"

namespace steeple::rules {

/// Chooses among the acts, and sets the pose.
Plan player_tree();

class PlayerAct : public Act {
protected:
    /// Tells the front end and then the simulation.
    void announce(const Name& name, float strength) const {
        world().events().cue(name, entity(), feet_of(*body_), strength);
        world().events().emit(name, entity(), strength);
    }

    Sibling<BodyComp> body_{*this};
    Sibling<InputComponent> controls_{*this};
};

/// -1, 0 or 1.
constexpr int direction_of(const steeple_controls& controls) {
    return (controls.held.right ? 1 : 0) - (controls.held.left ? 1 : 0);
}

} // namespace steeple::rules
