#include <steeple/game.hpp>
#include <steeple/steeple.hpp>

using namespace steeple;

/// The controls: run, and jump for as long as the button is held.
struct Run : BodyBehaviour {
    // What changes during play goes in a State, so that it is saved and rewound.
    State<bool> was_held{*this, "was_held"};

    Flow execute(BehaviourContext& context) override {
        Body& body = context.body();
        const Buttons held = context.buttons();
        body.velocity.x = (held.right ? 2.0F : 0.0F) - (held.left ? 2.0F : 0.0F);
        if (held.jump && !*was_held && body.grounded) {
            body.velocity.y = -6;
            world().events().cue(cue::jump, entity(), body.position);
            world().events().emit(event::jump, entity());
        }
        if (!held.jump) body.velocity.y = std::max(body.velocity.y, -2.0F);
        *was_held = held.jump;
        if (held.left != held.right) entity()->get<PoseComponent>()->data().facing_right = held.right;
        return Flow::proceed;
    }
};

struct Rules : Mod {
    void setup() override {
        const auto player = world().player();
        // These two are the stock controls, whose jump is charged.
        player->get<BehaviourTreeComp>()->destroy();
        player->get<Theater>()->destroy();
        const auto body = player->get<BodyComp>();
        body->register_before<Run>("cache_velocity", "@ID@.run");
        body->remove("play_bump_sfx");
    }
};

int main(int count, char** arguments) {
    return run(
        {.name = "@ID@", .rules = mod_from_class<Rules>({.id = "@ID@"}), .levels = {"first"}, .view = {640, 360}},
        count, arguments);
}
