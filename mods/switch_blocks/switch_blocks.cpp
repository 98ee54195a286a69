// Blocks that come and go: a lever swaps red for blue, and a timer swaps tick for tock.
#include <steeple/colliders.hpp>
#include <steeple/mod.hpp>
#include <steeple/overrides.hpp>
#include <steeple/tick_events.hpp>

#include <cmath>

using namespace steeple;

namespace {

constexpr Name red{"switch.red"}, blue{"switch.blue"}, tick{"switch.tick"}, tock{"switch.tock"};
constexpr std::uint32_t ticks_per_turn = 150;

void choose(const WorldView& world, Name on, Name off) {
    Colliders{world}.switch_block(off, false);
    Colliders{world}.switch_block(on, true);
}

/// Throws the lever when the body first touches it.
class Lever : public BlockBehaviour {
    BlockRef lever_{*this, "switch.lever"};
    Tunable sweep_{*this, "collision.sweep"};
    Flag swept_{*this, "switch.swept"};

    float x_move(BehaviourContext& context, float move) override { return note(context, move, context.body().width); }
    float y_move(BehaviourContext& context, float move) override { return note(context, move, context.body().height); }
    float note(BehaviourContext& context, float move, std::int32_t size) {
        if (sweep_.is_on() && std::abs(move) > static_cast<float>(size)) context.set(swept_);
        return move;
    }
    /// A swept body can pass right through the lever, and never begin a tick on it.
    bool was_passed(const BehaviourContext& context) const {
        return context.is_set(swept_) && lever_.in(context.collisions().pre_resolution) &&
               !lever_.in(context.collisions().start) && !lever_.in(context.query().overlaps);
    }
    void after_move(BehaviourContext& context) override {
        const bool is_met = lever_.in(context.collisions().start) && !lever_.in(context.last_collisions().start);
        if (!is_met && !was_passed(context)) return;
        if (Colliders{world()}.is_block_on(red))
            choose(world(), blue, red);
        else
            choose(world(), red, blue);
        world().events().cue(cue::bump, entity(), context.body().position);
    }
};

class Timer : public CustomEntity {
public:
    static constexpr auto kind = "switch.timer";

private:
    void setup() override { choose(world(), tick, tock); }
    void update(float /*step*/) override {
        if (Overrides{world()}.is_frozen()) return;
        *phase_ = (*phase_ + 1) % (2 * ticks_per_turn);
        if (*phase_ == 0) choose(world(), tick, tock);
        if (*phase_ == ticks_per_turn) choose(world(), tock, tick);
    }

    State<std::uint32_t> phase_{*this, "phase", 0, periodic(2 * ticks_per_turn)};
};

class SwitchBlocks : public Mod {
    void setup() override {
        const Terrain terrain = world().terrain();
        terrain.define_block({"switch.lever", {255, 64, 192}});
        terrain.define_block({red.text, {208, 56, 56}, trait::solid});
        terrain.define_block({blue.text, {56, 96, 224}, trait::solid});
        terrain.define_block({tick.text, {56, 192, 96}, trait::solid});
        terrain.define_block({tock.text, {224, 176, 48}, trait::solid});
        listen(event::level_start);
    }

    void on_event(const Event& /*level_start*/) override {
        if (is_in_level(lever_)) world().terrain().add_behaviour<Lever>("switch.lever");
        if (is_in_level(lever_) || is_in_level(blue_)) choose(world(), red, blue);
        if (is_in_level(tick_) || is_in_level(tock_)) world().entities().spawn<Timer>();
    }

    BlockRef lever_{*this, "switch.lever"};
    BlockRef blue_{*this, blue.text};
    BlockRef tick_{*this, tick.text};
    BlockRef tock_{*this, tock.text};
};

} // namespace

STEEPLE_MOD(SwitchBlocks, .id = "switch_blocks", .version = "1.0.0",
            .description = "Blocks that levers and timers switch on and off.", .category = ModCategory::blocks)
