#pragma once

#include "player/player.hpp"

namespace steeple::rules {

/// It is over as soon as it enters.
class Walk final : public PlayerAct {
public:
    static constexpr auto kind = "steeple.walk";

    bool can_perform() override { return !body_->in_sand || fall_speed(*body_) >= 0; }
    Outcome enter() override {
        Body& body = *body_;
        const auto direction = static_cast<float>(direction_of(*controls_));
        float& speed = body.velocity.x;
        if (body.on_snow)
            speed = 0;
        else if (!body.on_ice)
            speed = *speed_ * direction;
        else if (direction != 0 && speed * direction < *speed_)
            speed = toward(speed, *speed_ * direction, *ice_grip_);
        return Outcome::success;
    }

private:
    Tunable speed_{*this, "walk.speed"};
    Tunable ice_grip_{*this, "ice.grip"};
};

} // namespace steeple::rules
