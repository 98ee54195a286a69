// The steps that come before the body moves, but for the wind.
#pragma once

#include "steps/motion.hpp"

#include <steeple/player.hpp>

namespace steeple::rules {

class CacheCollisionState final : public BodyBehaviour {
public:
    Flow execute(BehaviourContext& context) override {
        Body& body = context.body();
        body.collisions.start = context.query().overlaps;
        body.in_sand = has(body.collisions.start, trait::sinking);
        body.in_water = has(body.collisions.start, trait::liquid);
        return Flow::proceed;
    }
};

class CacheLastScreen final : public BodyBehaviour {
public:
    Flow execute(BehaviourContext& context) override {
        context.body().last_screen = context.body().screen;
        return Flow::proceed;
    }
};

/// A cue about the context's entity, from the middle of its feet.
[[gnu::noinline]] inline void cue_at_feet(BehaviourContext context, const Name& name, float strength) {
    context.world().events().cue(name, context.entity(), feet_of(context.body()), strength);
}

class WaterParticleSpawning final : public BodyBehaviour {
public:
    Flow execute(BehaviourContext& context) override {
        if (context.body().in_water != has(context.last_collisions().start, trait::liquid)) [[unlikely]]
            cue_at_feet(context, cue::splash, 1);
        return Flow::proceed;
    }
};

class CacheVelocity final : public BodyBehaviour {
public:
    Flow execute(BehaviourContext& context) override {
        context.body().last_velocity = context.body().velocity;
        return Flow::proceed;
    }
};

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
