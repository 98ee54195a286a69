// The upward or downward move and its collisions.
#pragma once

#include "steps/motion.hpp"

namespace steeple::rules {

class UpdateYPosition final : public BodyBehaviour {
public:
    Flow execute(BehaviourContext& context) override {
        Body& body = context.body();
        // The extra pixel makes a standing body meet its floor on every tick.
        if (body.grounded && fall_speed(body) > 0 && !body.in_sand) body.position.y += gravity_sign(body);
        advance(context, Axis::y, context.y_move(body.velocity.y), sweep_);
        return Flow::proceed;
    }

private:
    Tunable sweep_{*this, "collision.sweep"};
};

class ResolveYCollision final : public BodyBehaviour {
public:
    Flow execute(BehaviourContext& context) override {
        context.body().on_snow = false;
        const Collision& collision = context.peek();
        const Contact first{collision};
        if (context.stops(Axis::y, collision))
            resolve(context, first);
        else
            fly(context, first);
        return Flow::proceed;
    }

private:
    [[gnu::noinline]] void resolve(BehaviourContext context, Contact first) {
        Body& body = context.body();
        body.on_ice = has(first, trait::slippery);
        const Contact contact = back_off<Axis::y>(context, first);
        const bool was_grounded = body.grounded;
        const float speed = fall_speed(body);
        if (speed > 0)
            land(body, contact);
        else
            hit_ceiling(context, contact);
        if (!contact.sloped || fall_speed(body) <= 0 || body.grounded) body.velocity.y = 0;
        if (body.grounded && !was_grounded) announce_landing(context, speed);
    }

    void fly(BehaviourContext& context, Contact contact) {
        Body& body = context.body();
        body.grounded = false;
        body.on_ice = false;
        if (fall_speed(body) > 0) context.set(fell_freely_);
        if (has(contact, trait::snapping) && fall_speed(body) == *fall_cap_) {
            const float down = gravity_sign(body);
            body.position.y = down * tile_size * std::ceil(down * body.position.y / tile_size);
            if (context.is_set(capped_)) body.velocity.x = 0;
        }
    }

    static void land(Body& body, Contact contact) {
        body.grounded = !contact.sloped;
        body.knocked = contact.sloped && moves_into(body, contact);
        if (body.knocked)
            body.velocity = along_slope(body.velocity, contact);
        else
            body.on_snow = has(contact, trait::snowy);
    }

    void hit_ceiling(BehaviourContext& context, Contact contact) {
        Body& body = context.body();
        context.set(bump_);
        if (contact.sloped && !moves_into(body, contact)) return;
        if (contact.sloped) body.velocity.y = along_slope(body.velocity, contact).y;
        body.velocity.x *= *ceiling_drag_;
    }

    [[gnu::noinline]] void announce_landing(BehaviourContext context, float speed) {
        cue_at_feet(context, cue::land, speed < *fall_cap_ ? speed / *fall_cap_ : 1);
        world().events().emit(event::land, context.entity(), speed);
    }

    Tunable fall_cap_{*this, "fall.cap"};
    Tunable ceiling_drag_{*this, "ceiling.drag"};
    Flag bump_{*this, "play_bump_sfx"};
    Flag capped_{*this, "capped_x_position"};
    Flag fell_freely_{*this, "fell_freely"};
};

} // namespace steeple::rules
