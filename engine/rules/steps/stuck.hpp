#pragma once

#include "steps/motion.hpp"

namespace steeple::rules {

/// A body that starts inside a tile drifts through it, and is set free if that gets it nowhere.
class CollisionCheckEarlyExit final : public BodyBehaviour {
public:
    Flow execute(BehaviourContext& context) override {
        Body& body = context.body();
        if (!context.query().blocked) {
            body.stuck_ticks = 0;
            return Flow::proceed;
        }
        constexpr int patience = 60;
        const Vec2 before = std::exchange(body.position, body.position + body.velocity);
        body.stuck_ticks = body.position == before ? body.stuck_ticks + 1 : 0;
        if (body.stuck_ticks >= patience) move_to_free_place(context);
        return Flow::stop;
    }
};

} // namespace steeple::rules
