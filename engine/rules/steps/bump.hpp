// What comes of a bump once both moves are done.
#pragma once

#include "steps/motion.hpp"

namespace steeple::rules {

/// A falling body that grazed a slope sideways, and did not land on it, bounces as it would off a wall.
class SlopeBounceFix final : public BodyBehaviour {
public:
    Flow execute(BehaviourContext& context) override {
        Body& body = context.body();
        if (context.is_set(touched_slope_) && context.is_set(fell_freely_) && !body.knocked) {
            body.velocity.x *= -*bounce_;
            body.knocked = true;
            context.set(bump_);
        }
        return Flow::proceed;
    }

private:
    Tunable bounce_{*this, "wall.bounce"};
    Flag touched_slope_{*this, "touched_x_slope"};
    Flag fell_freely_{*this, "fell_freely"};
    Flag bump_{*this, "play_bump_sfx"};
};

class PlayBumpSfx final : public BodyBehaviour {
public:
    Flow execute(BehaviourContext& context) override {
        if (context.is_set(bump_)) [[unlikely]]
            announce(context);
        return Flow::proceed;
    }

private:
    [[gnu::noinline]] static void announce(BehaviourContext context) {
        cue_at_feet(context, cue::bump, 1);
        context.world().events().emit(event::bump, context.entity());
    }

    Flag bump_{*this, "play_bump_sfx"};
};

} // namespace steeple::rules
