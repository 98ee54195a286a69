#pragma once

#include <steeple/body.hpp>

#include <cmath>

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

        for (std::uint32_t i = screen.marker_count; i-- > 0;) {
            if (!has(screen.markers[i], trait::windy)) continue;
            body.velocity.x += push(screen.markers[i].colour.red);
            break;
        }
        return Flow::proceed;
    }

private:
    [[nodiscard]] float push(int kind_of_wind) const {
        if (kind_of_wind < 192 || kind_of_wind > 239) return gust() * *strength_;
        const float graded = *step_ * static_cast<float>(kind_of_wind % 16 + 1);
        if (kind_of_wind < 208) return gust() * graded;
        return kind_of_wind < 224 ? -graded : graded;
    }

    /// From -1 to 1, over about 768 ticks.
    [[nodiscard]] float gust() const {
        const auto seconds = static_cast<float>(17 * static_cast<double>(world().clock()) / 1000.0);
        const double angle = seconds * 0.48124886F;
        const float bias = std::cos(angle) > 0 ? 1 : -1;
        return std::clamp(2 * static_cast<float>(std::sin(angle)) + bias, -1.0F, 1.0F);
    }

    Tunable strength_{*this, "wind.strength"};
    Tunable step_{*this, "wind.step"};
};

} // namespace steeple::stock
