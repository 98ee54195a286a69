// The player's acts. Charge and splat work in the tick phase, which comes after the tree has started them, and both
// outlive a loss of support; walk is over as soon as it enters.
#include "player/player.hpp"
#include "rules.hpp"
#include "steps/motion.hpp"

namespace steeple::rules {
namespace {

class PlayerAct : public Act {
protected:
    /// Tells the front end and then the simulation.
    void announce(const Name& name, float strength) const {
        world().events().cue(name, entity(), feet_of(*body_), strength);
        world().events().emit(name, entity(), strength);
    }

    Sibling<BodyComp> body_{*this};
    Sibling<InputComponent> controls_{*this};
};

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
        *ticks_in_air_ = is_supported(body) ? 0 : *ticks_in_air_ + 1;
        if (*ticks_in_air_ > grace_ticks) return Outcome::failure;

        std::shift_right(directions_->begin(), directions_->end(), 1);
        directions_->front() = static_cast<std::int8_t>(direction_of(*controls_));
        if (!body.on_ice && (body.grounded || !*begun_)) body.velocity.x = 0;
        *begun_ = true;
        *timer_ += body.in_water ? *timer_step_ * *water_scale_ : *timer_step_;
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
    Tunable timer_step_{*this, "timer.step"};
    Tunable water_scale_{*this, "water.scale"};
    Tunable full_charge_{*this, "jump.charge_time"};
    Tunable full_jump_{*this, "jump.velocity"};
    Tunable sideways_{*this, "jump.sideways"};
    Tunable snow_dud_{*this, "snow.dud_power"};
    Tunable snow_least_{*this, "snow.least_power"};
};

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

} // namespace

void add_player_acts(const Ref<Theater>& theater) {
    const auto splat = theater->add<Splat>("splat");
    const auto charge = theater->add<Charge>("charge");
    const auto walk = theater->add<Walk>("walk");
    splat->block(charge);
    splat->block(walk);
    charge->block(walk);
}

} // namespace steeple::rules
