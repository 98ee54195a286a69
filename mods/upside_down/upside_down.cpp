// Turns gravity over. The stock steps, the camera and the hero's picture all follow Body::upside_down.
#include <steeple/mod.hpp>

using namespace steeple;

namespace {

class Flip : public BodyBehaviour {
    State<bool> was_held_{*this, "was_held"};

    Flow execute(BehaviourContext& context) override {
        Body& body = context.body();
        const bool pressed = context.buttons().up && !*was_held_;
        *was_held_ = context.buttons().up;
        if (pressed && body.grounded) {
            body.upside_down = !body.upside_down;
            body.grounded = false;
            body.velocity.y = 0;
        }
        return Flow::proceed;
    }
};

class UpsideDown : public Mod {
    void setup() override {
        if (const auto player = world().player())
            player->get<BodyComp>()->register_before<Flip>("cache_collision_state", "upside_down.flip");
    }
};

} // namespace

STEEPLE_MOD(UpsideDown, .id = "upside_down", .version = "1.0.0",
            .description = "Press up while standing to turn gravity over.")
