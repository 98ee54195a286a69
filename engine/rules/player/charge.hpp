#pragma once

#include "player/player.hpp"

namespace steeple::rules {

/// It works in the tick phase, after the tree has started it, and briefly outlives a loss of support.
class Charge final : public PlayerAct {
public:
    static constexpr auto kind = "steeple.charge";

    bool can_perform() override { return controls_->can_jump; }
    Outcome enter() override {
        controls_->can_jump = false;
        return Outcome::pending;
    }
    Outcome tick() override {
        constexpr int grace_ticks = 2;
        Body& body = *body_;
        *ticks_in_air_ = is_supported(body) || off_ground_.is_on() ? 0 : *ticks_in_air_ + 1;
        if (*ticks_in_air_ > grace_ticks) return Outcome::failure;

        std::shift_right(directions_->begin(), directions_->end(), 1);
        directions_->front() = static_cast<std::int8_t>(direction_of(*controls_));
        if (!body.on_ice && (body.grounded || !*begun_)) body.velocity.x = 0;
        *begun_ = true;
        *timer_ += (body.in_water ? *timer_step_ * *water_scale_ : *timer_step_) * *rate_;
        return *timer_ >= *full_charge_ || !controls_->held.jump ? launch(body) : Outcome::pending;
    }
    /// Leaves nothing behind, so that two players at rest have the same state however they last jumped.
    void exit() override {
        *timer_ = 0;
        *begun_ = false;
        *ticks_in_air_ = 0;
        *directions_ = {};
    }

private:
    Outcome launch(Body& body) {
        float power = *timer_ >= *full_charge_ ? 1 : *timer_ / *full_charge_;
        if (*dud_ > 0 && power <= *dud_) return Outcome::failure;
        if (body.on_snow) {
            if (power <= *snow_dud_) return Outcome::failure;
            power = std::max(power, *snow_least_);
        }
        const auto newest = std::find_if(directions_->begin(), directions_->end(), [](auto held) { return held != 0; });
        const float direction = newest != directions_->end() ? *newest : 0;
        set_fall_speed(body, *full_jump_ * power);
        body.velocity.x = std::clamp(body.velocity.x + *sideways_ * direction, -*sideways_, *sideways_);
        announce(event::jump, power);
        return Outcome::success;
    }

    State<float> timer_{*this, "timer"};
    State<bool> begun_{*this, "begun"};
    State<std::int32_t> ticks_in_air_{*this, "ticks_in_air"};
    /// Newest first.
    State<std::array<std::int8_t, 4>> directions_{*this, "directions"};
    Tunable off_ground_{*this, "jump.off_ground"};
    Tunable timer_step_{*this, "timer.step"};
    Tunable water_scale_{*this, "water.scale"};
    Tunable full_charge_{*this, "jump.charge_time"};
    Tunable rate_{*this, "jump.charge_rate"};
    Tunable dud_{*this, "jump.dud_power"};
    Tunable full_jump_{*this, "jump.velocity"};
    Tunable sideways_{*this, "jump.sideways"};
    Tunable snow_dud_{*this, "snow.dud_power"};
    Tunable snow_least_{*this, "snow.least_power"};
};

} // namespace steeple::rules
