// Throws from its setup in a level of two screens, and otherwise from its step on tick 5.
#include <steeple/mod.hpp>

namespace {

class Thrower : public steeple::Mod {
    void setup() override {
        const auto body = world().player()->get<steeple::BodyComp>();
        body->register_after("apply_gravity", "thrower.step", [](steeple::BehaviourContext& context) {
            if (context.world().ticks() < 4) return;
            context.body().position.x = 0;
            throw std::runtime_error{"the rope broke"};
        });
        if (world().terrain().level().screen_count == 2) throw std::runtime_error{"the rope is too short"};
    }
};

} // namespace

STEEPLE_MOD(Thrower, .id = "thrower", .version = "1.0.0")
