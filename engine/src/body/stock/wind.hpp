#pragma once

#include <steeple/body.hpp>
#include <steeple/wind.hpp>

namespace steeple::stock {

/// The wind blows on a body from when it first stands on a windy screen, or falls into one.
class WindVelocityUpdate final : public BodyBehaviour {
public:
    Flow execute(BehaviourContext& context) override {
        Body& body = context.body();
        const steeple_screen& screen = context.screen();
        const auto fell_in = [&] {
            return body.upside_down ? body.last_screen < body.screen : body.last_screen > body.screen;
        };
        body.in_wind = has(screen, trait::windy) && (body.in_wind || body.grounded || fell_in());
        if (!body.in_wind || body.on_snow || has(context.query().on_screen, trait::windless)) return Flow::proceed;

        body.velocity.x += wind_push(screen, world().clock(), *strength_, *step_);
        return Flow::proceed;
    }

private:
    Tunable strength_{*this, "wind.strength"};
    Tunable step_{*this, "wind.step"};
};

} // namespace steeple::stock
