// A mod that breaks the restore law. It has no state in the world, so only the player's body shows it.
#include <steeple/mod.hpp>

namespace {

int ticks_in_the_air = 0;

class Hoarder : public steeple::Mod {
    void setup() override {
        const auto body = world().player()->get<steeple::BodyComp>();
        body->register_after("apply_gravity", "hoarder.nudge", [](steeple::BehaviourContext& context) {
            if (!context.body().grounded && ++ticks_in_the_air % 50 == 0) context.body().velocity.y -= 1;
        });
    }
};

} // namespace

STEEPLE_MOD(Hoarder, .id = "hoarder", .version = "1.0.0")
