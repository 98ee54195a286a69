// The solver tries many moves from one state, and in most of them a pendulum swings just as it did in the last.
#pragma once

#include "props/box2d_step.hpp"

#include <unordered_map>

namespace steeple::host::physics {

/// Steps scenes, and spares Box2D those that it has lately seen. It knows a scene by a 64-bit hash, as the solver
/// knows a state.
class StepMemory {
public:
    /// As `physics::step`.
    void step(const Scene& scene, std::vector<Contact>& contacts);

private:
    struct Outcome {
        /// For each prop.
        std::vector<std::pair<steeple_prop_motion, List<Support>>> props;
        std::vector<Contact> contacts;
    };

    std::unordered_map<std::uint64_t, Outcome> outcomes_;
    /// The props in all of them.
    std::size_t prop_count_ = 0;
};

} // namespace steeple::host::physics
