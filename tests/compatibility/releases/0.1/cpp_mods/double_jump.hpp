// A second jump in the air. This header compiles unchanged into a mod's library or into a program.
#pragma once

#include <steeple/mod.hpp>

namespace double_jump {

class DoubleJump : public steeple::BodyBehaviour {
public:
    steeple::Flow execute(steeple::BehaviourContext& context) override {
        steeple::Body& body = context.body();
        if (steeple::is_supported(body))
            *spent_ = false;
        else if (!*spent_ && is_fresh_press(context))
            launch(body, context.buttons());
        return steeple::Flow::proceed;
    }

    /// A fresh player has its jump back, even if it starts in the air.
    void on_event(const steeple::Event& /*respawn*/) override { *spent_ = false; }

private:
    /// The input component latches after the body has moved, so here it still holds the last tick's buttons. Letting
    /// go ends a charge, so a charge that is carried off a ledge never counts as a press.
    static bool is_fresh_press(const steeple::BehaviourContext& context) {
        return context.buttons().jump && !context.entity()->get<steeple::InputComponent>()->data().held.jump;
    }

    void launch(steeple::Body& body, steeple::Buttons buttons) {
        *spent_ = true;
        body.knocked = false;
        body.velocity.y = -*strength_;
        if (buttons.left != buttons.right) body.velocity.x = buttons.right ? *sideways_ : -*sideways_;
        world().events().cue(steeple::cue::jump, entity(), body.position);
    }

    steeple::State<bool> spent_{*this, "spent", false};
    steeple::Tunable strength_{*this, "double_jump.strength"};
    steeple::Tunable sideways_{*this, "double_jump.sideways"};
};

/// Gives the player the jump. Call it before the first tick.
inline void install(const steeple::WorldView& world) {
    world.tunables().declare({"double_jump.strength", 6, "The second jump's upward speed, in pixels a tick", 0, 20});
    world.tunables().declare({"double_jump.sideways", 3.5F, "Its sideways speed when left or right is held", 0, 10});
    const auto player = world.player();
    if (!player) return;
    // By this step the body knows whether ground or sand holds it up on this tick.
    const auto step =
        player->get<steeple::BodyComp>()->register_after<DoubleJump>("execute_block_behaviours", "double_jump.jump");
    step->listen(steeple::event::respawn, player);
}

} // namespace double_jump
