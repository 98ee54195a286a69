#pragma once

#include "steps/motion.hpp"

namespace steeple::rules {

class ApplyGravity final : public BodyBehaviour {
public:
    Flow execute(BehaviourContext& context) override {
        const float pull = context.gravity(*gravity_);
        set_fall_speed(context.body(), std::min(fall_speed(context.body()) + pull, *fall_cap_));
        return Flow::proceed;
    }

private:
    Tunable gravity_{*this, "gravity"};
    Tunable fall_cap_{*this, "fall.cap"};
};

} // namespace steeple::rules
