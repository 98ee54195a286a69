// A whole game: stomp on the spring with Down, and glide to the bell with Up. Given an input file, it plays that with
// no window instead.
#include <steeple/frontend.hpp>
#include <steeple/steeple.hpp>

#include <iostream>

using namespace steeple;

/// A step: holding Up slows a fall.
struct Glide : BodyBehaviour {
    Flow execute(BehaviourContext& context) override {
        Body& body = context.body();
        if (context.buttons().up) body.velocity.y = std::min(body.velocity.y, 1.0F);
        return Flow::proceed;
    }
};

/// What a block does: it gives back most of a fall.
struct Spring : BlockBehaviour {
    BlockRef spring{*this, "pogo.spring"};

    void after_move(BehaviourContext& context) override {
        Body& body = context.body();
        if (!body.grounded || body.last_velocity.y < 3 || !spring.in(context.collisions().pre_resolution)) return;
        body.velocity.y = -0.9F * body.last_velocity.y;
        body.grounded = false;
        world().events().cue(cue::jump, entity(), body.position);
    }
};

/// An act: a dive that is faster than any fall, and lasts until something stops it.
struct Stomp : Act {
    static constexpr auto kind = "pogo.stomp";
    Sibling<BodyComp> body{*this};

    bool can_perform() override { return !body->grounded && body->velocity.y > 0; }
    Outcome tick() override {
        if (body->grounded || body->velocity.y < 0) return Outcome::success;
        body->velocity.y = 12;
        return Outcome::pending;
    }
};

/// Passed to the world as a mod, so that saves and rewinding treat all of it as setup.
struct Rules : Mod {
    void setup() override {
        world().terrain().define_block({"pogo.spring", {255, 96, 160}, trait::solid});
        world().terrain().add_behaviour<Spring>("pogo.spring");

        const auto player = world().player();
        player->get<BodyComp>()->register_after<Glide>("apply_gravity", "pogo.glide");
        player->get<Theater>()->add<Stomp>("stomp");
        const auto holds_down = [](const Leaf& leaf) { return leaf.world().buttons().down; };
        add_tree(player, nodes::sequence(nodes::condition("pogo.holds_down", holds_down), nodes::start("stomp")));
    }
};

int main(int count, char** words) try {
    ModCode rules = mod_from_class<Rules>({.id = "pogo"});
    rules.essential = true;
    Session session{load_level(LEVEL), {.world = {.mods = {rules}}}};
    if (count < 2) {
        play(session);
        return 0;
    }
    session.play(std::filesystem::path{words[1]});
    while (session.tick()) {
    }
    std::cout << (session.world().player()->progress().won ? "won" : "not won") << '\n';
} catch (const Error& error) {
    std::cerr << "pogo: " << error.what() << '\n';
    return 2;
}
