// The sideways move and its collisions.
#pragma once

#include "steps/motion.hpp"

namespace steeple::rules {

class UpdateXPosition final : public BodyBehaviour {
public:
    Flow execute(BehaviourContext& context) override {
        advance(context, Axis::x, context.x_move(context.body().velocity.x), sweep_);
        return Flow::proceed;
    }

private:
    Tunable sweep_{*this, "collision.sweep"};
};

/// Keeps the middle of the hitbox on a screen that has no exit.
class CapPosition final : public BodyBehaviour {
public:
    Flow execute(BehaviourContext& context) override {
        Body& body = context.body();
        const int half = body.width / 2;
        const float capped =
            std::clamp(body.position.x, static_cast<float>(-half), static_cast<float>(context.level().width - half));
        if (capped != body.position.x && !has(context.screen(), trait::exit)) {
            body.position.x = capped;
            context.set(capped_);
        }
        return Flow::proceed;
    }

private:
    Flag capped_{*this, "capped_x_position"};
};

class ResolveXCollision final : public BodyBehaviour {
public:
    Flow execute(BehaviourContext& context) override {
        if (context.stops(Axis::x, context.peek())) [[unlikely]]
            resolve(context);
        return Flow::proceed;
    }

private:
    [[gnu::noinline]] void resolve(BehaviourContext context) {
        const Contact contact = back_off<Axis::x>(context, Contact{context.peek()});
        Body& body = context.body();
        const bool walking = body.grounded && fall_speed(body) > 0;
        if (!contact.sloped) {
            body.velocity.x *= -*bounce_;
            body.knocked = true;
            if (!walking) context.set(bump_);
            return;
        }
        context.set(touched_slope_);
        if (walking && std::abs(body.velocity.x) <= *walk_speed_)
            body.velocity.x = 0;
        else if (moves_into(body, contact))
            body.velocity = along_slope(body.velocity, contact);
    }

    Tunable bounce_{*this, "wall.bounce"};
    Tunable walk_speed_{*this, "walk.speed"};
    Flag bump_{*this, "play_bump_sfx"};
    Flag touched_slope_{*this, "touched_x_slope"};
};

} // namespace steeple::rules
