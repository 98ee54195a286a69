// Mods reach the five systems, and the player's tree and theater, through the same interface as programs.
#include "bell_mod.h"
#include "support/behaviour_fixture.hpp"
#include "support/text_map.hpp"

namespace steeple::test::mod_test {
namespace {

/// While down is held, the player crouches and cannot charge.
struct Crouch final : Act {
    void setup() override { block(act("charge")); }
    Outcome tick() override { return world().buttons().down ? Outcome::pending : Outcome::success; }
};

/// Makes the player walk backwards, and crouch.
struct Contrary final : Mod {
    void setup() override {
        const auto player = world().player();
        player->get<Theater>()->add<Crouch>("crouch");
        const auto tree = player->get<BehaviourTreeComp>();
        tree->at("walk")->replace(action("contrary.walk", [](Leaf& it) {
            const Buttons held = it.world().buttons();
            it.world().player()->body().velocity.x = static_cast<float>(held.left - held.right);
        }));
        const Plan holds_down = condition("contrary.down", [](Leaf& it) { return it.world().buttons().down; });
        tree->root()->wrap(simultaneous(sequence(holds_down, start("crouch")), wrapped()));
    }
};

World flat_world(const std::vector<ModCode>& mods) {
    World world{parse_level_text(floor_map()), {.mods = mods}};
    REQUIRE(world.mod_failures().empty());
    for (int i = 0; i < 10; ++i) world.tick();
    REQUIRE(world.player()->body().grounded);
    return world;
}

void hold(World& world, Buttons buttons, int ticks) {
    for (int i = 0; i < ticks; ++i) world.tick(buttons);
}

TEST_CASE("a mod replaces the player's walk node", "[N15]") {
    const auto distance = [](const std::vector<ModCode>& mods) {
        World world = flat_world(mods);
        const float start = world.player()->body().position.x;
        hold(world, {.right = true}, 11);
        return world.player()->body().position.x - start;
    };
    CHECK(distance({}) == 15);
    CHECK(distance({mod_from_class<Contrary>({.id = "contrary"})}) == -10);
}

TEST_CASE("a mod adds an act that blocks the player's charge", "[A18]") {
    World world = flat_world({mod_from_class<Contrary>({.id = "contrary"})});
    const auto charge = world.player()->get<Theater>()->find("charge");
    hold(world, {.jump = true}, 5);
    CHECK(charge->ongoing());
    hold(world, {.down = true, .jump = true}, 1);
    CHECK(charge->outcome() == Outcome::interrupted);
    CHECK(names_of(charge->blockers()) == "crouch");

    for (int i = 0; i < 20; ++i) {
        world.tick({.down = true, .jump = i % 10 < 5});
        CHECK((world.player()->body().grounded && !charge->ongoing()));
    }
    hold(world, {}, 2);
    hold(world, {.jump = true}, 10);
    hold(world, {}, 3);
    CHECK(world.player()->body().velocity.y < 0);
}

TEST_CASE("a mod in plain C has an act, a leaf and a request") {
    World world{WorldOptions{.mods = {{bell_mod(), nullptr}}}};
    REQUIRE(world.mod_failures().empty());
    const auto sounds = [](World& of, int ticks) {
        std::string heard;
        for (int i = 0; i < ticks; ++i) {
            of.tick();
            for (const steeple_event& event : of.emitted()) heard += event.name.text + std::to_string(int(event.value));
            heard += "|";
        }
        return heard;
    };
    CHECK(sounds(world, 3) == "pull1|pull2|dong1|");
    World twin = world.fork();
    for (World* each : {&world, &twin}) {
        CHECK(sounds(*each, 2) == "dong2||");
        CHECK(each->entities().find<Actor>("ringer")->idle());
    }
}

} // namespace
} // namespace steeple::test::mod_test
