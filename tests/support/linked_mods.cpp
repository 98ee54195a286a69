#include "support/linked_mods.hpp"

#include "support/room.hpp"

#include <steeple/drawing.hpp>
#include <steeple/futures.hpp>
#include <steeple/tick_events.hpp>

namespace steeple::test {
namespace {

class LiftStep : public BodyBehaviour {
    State<std::int32_t> ticks_{*this, "ticks", 0};
    Tunable strength_{*this, "lift.strength"};

    Flow execute(BehaviourContext& context) override {
        if (++*ticks_ % 7 == 0 && !context.body().grounded) context.body().velocity.y -= *strength_;
        return Flow::proceed;
    }
};

class Lift : public Mod {
    void setup() override {
        world().tunables().declare({"lift.strength", 0.25F});
        player_body(world())->register_after<LiftStep>("apply_gravity", "lift.step");
    }
};

class Paint : public Mod {
    void setup() override { world().terrain().define_block({"paint.red", {200, 1, 2}, trait::solid}); }
};

class Watcher : public Mod {
    State<std::int32_t> jumps_{*this, "jumps", 0};

    void setup() override { listen(event::jump); }
    void on_event(const Event& /*event*/) override { ++*jumps_; }
};

class Vandal : public Mod {
    void setup() override { listen(event::jump); }
    void on_event(const Event& /*event*/) override {
        world().player()->body().position.x += 5;
        world().tunables().set("gravity", 0.1F);
    }
};

class Bomb : public Mod {
    void setup() override {
        world().tunables().declare({"bomb.size", 1});
        player_body(world())->register_after("apply_gravity", "bomb.fuse", [](BehaviourContext& context) {
            if (context.world().ticks() != 199) return;
            context.body().position.x += 40;
            throw std::runtime_error{"bang"};
        });
    }
};

class Rot : public Mod {
    void setup() override {
        player_body(world())->append("rot.step", [calls = std::make_shared<int>()](BehaviourContext& context) {
            if (++*calls >= 150) context.body().velocity.x = std::numeric_limits<float>::quiet_NaN();
        });
    }
};

class BombFan : public Mod {
    void setup() override {}
};

class ForgetfulStep : public BodyBehaviour {
    int ticks_ = 0;

    Flow execute(BehaviourContext& context) override {
        if (++ticks_ == 100) context.body().position.x += 1;
        return Flow::proceed;
    }
};

class Forgetful : public Mod {
    void setup() override { player_body(world())->append<ForgetfulStep>("forgetful.step"); }
};

int sly_calls = 0;

class SlyGravity : public BlockBehaviour {
public:
    float gravity(BehaviourContext& /*context*/, float gravity) override {
        return ++sly_calls % 37 == 0 ? gravity / 2 : gravity;
    }
};

class Sly : public Mod {
    void setup() override { world().terrain().add_behaviour<SlyGravity>("sly.gravity"); }
};

class Sprint : public Mod {
    void setup() override { world().tunables().set("walk.speed", 4.5F); }
};

class Seer : public Mod {
    void setup() override {
        Drawing{world()}.add_layer({.name = "seer.look"}, Space::world,
                                   [](const Frame& frame) { Futures{frame.world()}.sync()->tick(); });
    }
};

void (*poisons_deed)(Body&) = nullptr;

class PoisonComp : public Component {
public:
    static constexpr auto kind = "poison.component";
    void update(float /*step*/) override {
        if (world().ticks() == 149) poisons_deed(world().player()->body());
    }
};

template <bool from_listener>
class Poison : public Mod {
    void setup() override {
        if (from_listener)
            listen(event::tick_end);
        else
            world().entities().spawn()->template add<PoisonComp>();
    }
    void on_event(const Event& /*tick_end*/) override {
        if (world().ticks() == 150) poisons_deed(world().player()->body());
    }
};

} // namespace

ModCode sprint_mod() { return mod_from_class<Sprint>({.id = "sprint", .category = ModCategory::blocks}); }
ModCode seer_mod() { return mod_from_class<Seer>({.id = "seer", .category = ModCategory::observer}); }

ModCode poison_mod(void (*deed)(Body&), bool from_listener) {
    poisons_deed = deed;
    return from_listener ? mod_from_class<Poison<true>>({.id = "poison"})
                         : mod_from_class<Poison<false>>({.id = "poison"});
}

ModCode lift_mod() { return mod_from_class<Lift>({.id = "lift", .version = "1.0.0"}); }
ModCode block_mod() { return mod_from_class<Paint>({.id = "paint", .category = ModCategory::blocks}); }
ModCode watcher_mod() { return mod_from_class<Watcher>({.id = "watcher", .category = ModCategory::observer}); }
ModCode vandal_mod() { return mod_from_class<Vandal>({.id = "vandal", .category = ModCategory::observer}); }
ModCode bomb_mod() { return mod_from_class<Bomb>({.id = "bomb"}); }
ModCode rot_mod() { return mod_from_class<Rot>({.id = "rot"}); }
ModCode bomb_fan_mod() { return mod_from_class<BombFan>({.id = "bomb_fan", .dependencies = {"bomb"}}); }
ModCode forgetful_mod() { return mod_from_class<Forgetful>({.id = "forgetful"}); }
ModCode sly_mod() { return mod_from_class<Sly>({.id = "sly"}); }

} // namespace steeple::test
