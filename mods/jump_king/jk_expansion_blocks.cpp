// The blocks of Jump King's mod Expansion Blocks. Here is what they do to the player's walking and jumping.
#include "expansion_blocks.hpp"

using namespace jump_king;

namespace {

/// Sets the tunables by what the player touches, before ice and the controls read them, and changes each take-off.
class Footing : public BodyBehaviour {
public:
    void make_dials() {
        *dials_ = {Dial::scaling(world(), "jump.charge_rate"), Dial::scaling(world(), "ice.friction"),
                   Dial::scaling(world(), "walk.speed"),       Dial::scaling(world(), "ice.grip"),
                   Dial::adding(world(), "jump.dud_power"),    Dial::adding(world(), "jump.off_ground")};
    }

    Flow execute(BehaviourContext& context) override {
        const Touch &start = context.collisions().start, &touched = context.collisions().pre_resolution;
        const auto times = [&](Kind kind, const Touch& touch, float factor) { return is_(kind, touch) ? factor : 1; };
        const bool may_walk = !is_(Kind::cursed_ice, touched) && !is_(Kind::restrained_ice, touched) &&
                              !is_(Kind::revoke_walking, touched);
        auto& [rate, friction, walk, grip, dud, off_ground] = *dials_;
        rate.set(world(), times(Kind::rain_gravity, start, 1.28F) * times(Kind::deep_water, start, 0.5F) *
                              times(Kind::accelerate, touched, 2) / supercharge(context.body()));
        friction.set(world(), times(Kind::zero_friction, touched, 0) * times(Kind::slippery_ice, touched, 1.0F / 3));
        walk.set(world(), may_walk ? 1 : 0);
        grip.set(world(), may_walk ? 1 : 0);
        dud.set(world(), is_(Kind::heavy_ice, touched) ? 0.2F : 0);
        off_ground.set(world(), is_(Kind::infinity_jump, touched) ? 1 : 0);
        return Flow::proceed;
    }

    void on_event(const Event& jump) override {
        Body& body = world().player()->body();
        const Touch& touched = body.collisions.pre_resolution;
        if (is_(Kind::reversed_charge, touched))
            body.velocity.y = *full_jump_ * (1 + 2.0F / 36 - static_cast<float>(jump.value));
        body.velocity.y *= supercharge(body);
        if (!is_(Kind::cursed_ice, touched) || body.velocity.x == 0) return;
        const float x = std::exchange(body.position.x, body.position.x - std::copysign(5.0F, body.velocity.x));
        if (world().terrain().query(hitbox(body), body.screen).blocked) body.position.x = x;
        body.velocity.x = -body.velocity.x;
    }

private:
    [[nodiscard]] float supercharge(const Body& body) const {
        const auto colour = is_(Kind::super_charge, body.collisions.pre_resolution)
                                ? colour_in(world(), reach_of(body), Kind::super_charge)
                                : std::nullopt;
        return !colour ? 1 : colour->blue == 0 ? 0.36F : static_cast<float>(colour->blue);
    }

    Kinds is_{*this};
    State<std::array<Dial, 6>> dials_{*this, "dials"};
    Tunable full_jump_{*this, "jump.velocity"};
};

/// In rain gravity a rise is no faster than its charge has earned.
class RainCap : public BodyBehaviour {
public:
    Flow execute(BehaviourContext& context) override {
        Body& body = context.body();
        if (body.velocity.y >= 0) *cap_ = 0;
        if (*cap_ > 0 && rain_.in(context.collisions().start)) body.velocity.y = std::max(body.velocity.y, -*cap_);
        return Flow::proceed;
    }
    void on_event(const Event& jump) override {
        constexpr std::array longest{6.203F, 6.462F, 6.715F, 6.970F, 7.228F, 7.435F};
        const float gain = *step_ * *rate_;
        const int ticks =
            gain > 0 ? std::max(to_pixel(std::round(static_cast<float>(jump.value) * *charge_time_ / gain)), 1) : 1;
        *cap_ = ticks > 22    ? longest[std::min(ticks - 23, 5)]
                : ticks == 17 ? 4.698F
                : ticks == 21 ? 5.655F
                              : 0.45F + 0.25F * static_cast<float>(ticks);
    }

private:
    BlockRef rain_{*this, "jk_expansion.rain_gravity"};
    State<float> cap_{*this, "cap"};
    Tunable step_{*this, "timer.step"};
    Tunable rate_{*this, "jump.charge_rate"};
    Tunable charge_time_{*this, "jump.charge_time"};
};

/// The second jump and the trampoline, which both go by the flight so far.
class Flight : public BodyBehaviour {
public:
    Flow execute(BehaviourContext& context) override {
        Body& body = context.body();
        const Touch& touched = context.collisions().pre_resolution;
        if (body.grounded) {
            if (*fastest_fall_ >= 1.9F && trampoline_.in(touched)) bounce(body);
            *is_armed_ = double_jump_.in(touched);
            *fastest_fall_ = *fastest_rise_ = 0;
            return Flow::proceed;
        }
        *fastest_fall_ = std::max(*fastest_fall_, body.velocity.y);
        *fastest_rise_ = std::min({*fastest_rise_, body.last_velocity.y, body.velocity.y});
        if (const Buttons held = context.buttons(); *is_armed_ && held.jump && body.velocity.y > -1) {
            *is_armed_ = false;
            body.velocity = {3.5F * static_cast<float>(int{held.right} - int{held.left}), *fastest_rise_};
            world().events().cue(cue::jump, entity(), body.position);
        }
        return Flow::proceed;
    }
    void on_event(const Event& /*respawn*/) override {
        *is_armed_ = false;
        *fastest_fall_ = *fastest_rise_ = 0;
    }

private:
    void bounce(Body& body) const {
        body.velocity.y = -0.8F * *fastest_fall_;
        // The controls have yet to latch, and will take a press on this tick for an old one.
        steeple_controls& controls = entity()->get<InputComponent>()->data();
        controls.can_jump = false;
        controls.held.jump = true;
    }

    BlockRef double_jump_{*this, "jk_expansion.double_jump"};
    BlockRef trampoline_{*this, "jk_expansion.trampoline"};
    State<bool> is_armed_{*this, "is_armed"};
    State<float> fastest_fall_{*this, "fastest_fall", 0, incidental};
    State<float> fastest_rise_{*this, "fastest_rise", 0, incidental};
};

class ExpansionBlocks : public Mod {
    void setup() override {
        for (const Block& block : expansion_blocks()) world().terrain().define_block(block);
        listen(event::level_start);
    }

    /// A level without these blocks pays nothing.
    void on_event(const Event& /*level_start*/) override {
        const auto player = world().player();
        if (!player || !kinds_.are_in_level()) return;
        world().terrain().add_behaviour<Moves>("jk_expansion.moves");
        const auto body = player->get<BodyComp>();
        const auto footing = body->register_before<Footing>("execute_block_behaviours", "jk_expansion.footing");
        footing->make_dials();
        footing->listen(event::jump, player);
        body->register_before<RainCap>("update_y_position", "jk_expansion.rain_cap")->listen(event::jump, player);
        body->register_after<Flight>("execute_block_behaviours", "jk_expansion.flight")->listen(event::respawn, player);
    }

    Kinds kinds_{*this};
};

} // namespace

STEEPLE_MOD(ExpansionBlocks, .id = "jk_expansion_blocks", .version = "1.0.0",
            .description = "Wall jumps, gravities, ices, sands and the other blocks of Jump King's Expansion Blocks.",
            .category = ModCategory::blocks, .name = "Expansion Blocks")
