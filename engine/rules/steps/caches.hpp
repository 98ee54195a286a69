// The steps that note how things stand, for later ones, and the splash that comes of it.
#pragma once

#include "steps/motion.hpp"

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

/// Runs after each of the two moves. The collisions start each tick empty.
class CachePreResolution final : public BodyBehaviour {
public:
    Flow execute(BehaviourContext& context) override {
        add(context.body().collisions.pre_resolution, context.query().overlaps);
        return Flow::proceed;
    }
};

} // namespace steeple::rules
