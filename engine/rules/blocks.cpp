// The stock blocks. Their behaviours go by traits, so a mod's block with the same traits behaves the same.
#include "rules.hpp"
#include "steps/motion.hpp"

namespace steeple::rules {
namespace {

class Ice final : public BlockBehaviour {
public:
    void after_move(BehaviourContext& context) override {
        Body& body = context.body();
        if (body.on_ice) body.velocity.x = toward(body.velocity.x, 0, *friction_);
    }

private:
    Tunable friction_{*this, "ice.friction"};
};

class Water final : public BlockBehaviour {
public:
    static constexpr auto only_while = &Body::in_water;

    float x_move(BehaviourContext& /*context*/, float move) override { return move * *scale_; }
    float y_move(BehaviourContext& /*context*/, float move) override { return move * *scale_; }
    float gravity(BehaviourContext& /*context*/, float gravity) override { return gravity * *scale_; }

private:
    Tunable scale_{*this, "water.scale"};
};

class Sand final : public BlockBehaviour {
public:
    static constexpr auto only_while = &Body::in_sand;

    float x_move(BehaviourContext& /*context*/, float move) override { return move * *x_scale_; }
    float y_move(BehaviourContext& context, float move) override {
        return fall_speed(context.body()) <= 0 ? move * *rise_scale_ : move;
    }
    /// Sand can be entered from above only.
    bool stops(BehaviourContext& context, Axis axis, const Collision& collision) override {
        const Body& body = context.body();
        return has(collision.held, trait::sinking) && !body.in_sand && (axis == Axis::x || fall_speed(body) < 0);
    }
    void after_move(BehaviourContext& context) override {
        Body& body = context.body();
        body.in_sand = has(context.query().held, trait::sinking);
        if (!body.in_sand) return;
        set_fall_speed(body, std::min(fall_speed(body), *sink_speed_));
        body.knocked = false;
    }

private:
    Tunable x_scale_{*this, "sand.x_scale"};
    Tunable rise_scale_{*this, "sand.rise_scale"};
    Tunable sink_speed_{*this, "sand.sink_speed"};
};

} // namespace

void register_blocks(const WorldView& world) {
    const Terrain terrain = world.terrain();
    constexpr std::uint32_t square = trait::solid | trait::supports_slopes;
    terrain.define_block({"steeple.solid", {0, 0, 0}, square});
    terrain.define_block({"steeple.ice", {0, 255, 255}, square | trait::slippery});
    terrain.define_block({"steeple.snow", {255, 255, 0}, square | trait::snowy});
    terrain.define_block({"steeple.slope", {255, 0, 0}, trait::slope | trait::supports_slopes});
    terrain.define_block({"steeple.sand", {255, 106, 0}, trait::sinking | trait::supports_slopes});
    terrain.define_block({"steeple.fake", {128, 128, 128}, trait::supports_slopes});
    terrain.define_block({"steeple.water", {0, 170, 170}, trait::liquid});
    terrain.define_block({"steeple.quark", {182, 255, 0}, trait::snapping});
    terrain.define_block({"steeple.no_wind", {255, 255, 255}, trait::windless});
    terrain.define_block({"steeple.wind", {0, 255, 0}, trait::marker | trait::windy, Colour{255, 255, 0}});
    terrain.define_block({"steeple.teleport", {1, 0, 255}, trait::marker | trait::exit, Colour{255, 0, 255}});

    terrain.add_behaviour<Ice>("steeple.ice");
    terrain.add_behaviour<Water>("steeple.water");
    terrain.add_behaviour<Sand>("steeple.sand");
}

} // namespace steeple::rules
