#pragma once

#include "player/player.hpp"

namespace steeple::rules {

/// It works in the tick phase, after the tree has started it, and outlives a loss of support.
class Splat final : public PlayerAct {
public:
    static constexpr auto kind = "steeple.splat";

    bool can_perform() override { return body_->last_velocity.y * gravity_sign(*body_) == *fall_cap_; }
    Outcome enter() override {
        announce(event::splat, 1);
        return Outcome::pending;
    }
    void exit() override {
        *timer_ = 0;
        *finished_ = false;
    }
    Outcome tick() override {
        Body& body = *body_;
        if (!is_supported(body)) {
            *timer_ = 0;
            return Outcome::pending;
        }
        if (!body.on_ice) body.velocity.x = 0;
        if (body.grounded && !*finished_) {
            *timer_ += *timer_step_;
            *finished_ = *timer_ >= *duration_;
        }
        const bool wants_up = direction_of(*controls_) != 0 || controls_->held.jump;
        return *finished_ && wants_up ? Outcome::success : Outcome::pending;
    }

private:
    State<float> timer_{*this, "timer"};
    State<bool> finished_{*this, "finished"};
    Tunable fall_cap_{*this, "fall.cap"};
    Tunable duration_{*this, "splat.time"};
    Tunable timer_step_{*this, "timer.step"};
};

} // namespace steeple::rules
