#pragma once

#include <steeple/body.hpp>
#include <steeple/wind.hpp>

namespace steeple::rules {

/// The wind blows on a body from when it first stands on a windy screen, or falls into one.
class WindVelocityUpdate final : public BodyBehaviour {
public:
    Flow execute(BehaviourContext& context) override {
        if (has(context.screen(), trait::windy))
            blow(context);
        else
            context.body().in_wind = false;
        return Flow::proceed;
    }

private:
    [[gnu::noinline]] void blow(BehaviourContext context) const {
        Body& body = context.body();
        const bool fell_in = body.upside_down ? body.last_screen < body.screen : body.last_screen > body.screen;
        body.in_wind = body.in_wind || body.grounded || fell_in;
        if (body.in_wind && !body.on_snow && !has(context.query().on_screen, trait::windless))
            body.velocity.x += wind_push(context.screen(), world().clock(), *strength_, *step_);
    }

    Tunable strength_{*this, "wind.strength"};
    Tunable step_{*this, "wind.step"};
};

} // namespace steeple::rules
