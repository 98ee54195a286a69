#include "support/one_of.hpp"
#include "support/room.hpp"

#include <catch2/catch.hpp>

namespace steeple::test::step_list_test {
using Catch::Contains;
using Names = std::vector<std::string>;

namespace {

constexpr auto nothing = [](BehaviourContext&) {};

struct Counter : BodyBehaviour {
    State<std::int32_t> runs{*this, "runs"};
    Flow execute(BehaviourContext& /*context*/) override {
        ++*runs;
        return Flow::proceed;
    }
};

/// The steps between those on either side of "apply_gravity".
Names around_gravity(const Ref<BodyComp>& body) {
    const Names all = step_names(body);
    return {std::find(all.begin(), all.end(), "resolve_y_collision") + 1,
            std::find(all.begin(), all.end(), "execute_block_behaviours")};
}

/// Adds the step "<id>.step" after "<anchor>.step", or after gravity if the anchor is a dot.
template <char id, char anchor>
struct Follower : Mod {
    void setup() override {
        const std::string after = anchor == '.' ? "apply_gravity" : std::string{anchor} + ".step";
        player_body(world())->register_after(after, std::string{id} + ".step", nothing);
    }
};

} // namespace

TEST_CASE("a body starts with the 18 steps, on any entity") {
    const Names stock{"cache_collision_state",    "wind_velocity_update", "cache_last_screen",
                      "water_particle_spawning",  "cache_velocity",       "collision_check_early_exit",
                      "update_x_position",        "cap_position",         "handle_teleport",
                      "cache_pre_resolution_x",   "resolve_x_collision",  "update_y_position",
                      "cache_pre_resolution_y",   "resolve_y_collision",  "apply_gravity",
                      "execute_block_behaviours", "slope_bounce_fix",     "play_bump_sfx"};
    World world = Room{3}.world();
    CHECK(step_names(player_body(world)) == stock);

    const auto crate = world.entities().spawn("crate");
    crate->set_position({40, -600});
    const auto body = crate->add<BodyComp>();
    CHECK(step_names(body) == stock);
    CHECK(body->data().screen == 2);
    hold(world, {}, 200);
    CHECK(crate->position() == Vec2{40, 302});
    CHECK(body->data().screen == 0);
}

TEST_CASE("steps on one side of an anchor run in the order they were registered") {
    World world = Room{}.world();
    const auto body = player_body(world);
    body->register_after("apply_gravity", "a1", nothing);
    body->register_before("apply_gravity", "b1", nothing);
    body->register_after("apply_gravity", "a2", nothing);
    body->register_before("apply_gravity", "b2", nothing);
    body->register_after("a1", "after_a1", nothing);
    body->append("last", nothing);
    CHECK(around_gravity(body) == Names{"b1", "b2", "apply_gravity", "a1", "after_a1", "a2"});

    Names ran;
    world.trace_steps([&](const StepReport& report) { ran.push_back(Ref<Step> { world, report.step } -> name()); });
    world.tick();
    CHECK(ran == step_names(body));
    CHECK(ran.back() == "last");
}

TEST_CASE("an anchor still works once it is replaced or removed") {
    World world = Room{}.world();
    const auto body = player_body(world);
    body->register_after("apply_gravity", "old_friend", nothing);
    body->replace("apply_gravity", "moon", nothing);
    body->register_before("apply_gravity", "new_friend", nothing);
    CHECK(around_gravity(body) == Names{"new_friend", "moon", "old_friend"});
    CHECK(body->find("apply_gravity")->name() == "moon");

    body->remove("moon");
    body->remove("moon");
    body->register_after("moon", "late_friend", nothing);
    CHECK(around_gravity(body) == Names{"new_friend", "old_friend", "late_friend"});
    CHECK_FALSE(body->find("apply_gravity"));

    body->remove("old_friend");
    body->register_before("new_friend", "old_friend", nothing);
    CHECK(around_gravity(body) == Names{"old_friend", "new_friend", "late_friend"});
}

TEST_CASE("a replacement can wrap the step that it replaced") {
    World world = Room{}.world();
    for (const char* name : {"twice", "four_times"})
        player_body(world)->replace("apply_gravity", name, [](BehaviourContext& context) {
            context.run_replaced();
            return context.run_replaced();
        });
    world.tunables().set("gravity", 0.25F);
    const Body& body = launch(world, {100, 100}, {0, 0});
    world.tick();
    CHECK(body.velocity.y == 1);
}

TEST_CASE("steps can be switched, stopped at and listed by type") {
    World world = Room{}.world();
    const auto body = player_body(world);
    body->append("gate", [](BehaviourContext& context) { return context.buttons().down ? Flow::stop : Flow::proceed; });
    const auto counter = body->append<Counter>("counter");
    world.tick();
    world.tick({.down = true});
    body->enable("counter", false);
    world.tick();
    CHECK(*counter->runs == 1);
    REQUIRE(body->steps<Counter>().size() == 1);
    CHECK(body->steps<Counter>()[0]->owner() == "program");
    CHECK(body->steps()[0]->owner() == "steeple");
}

TEST_CASE("a change made during a tick applies from the next") {
    World world = Room{}.world();
    const auto body = player_body(world);
    body->append("editor", [](BehaviourContext& context) {
        if (context.world().ticks() > 0) return;
        context.component()->remove("old");
        context.component()->append<Counter>("new");
    });
    const auto old = body->append<Counter>("old");
    world.tick();
    CHECK(*old->runs == 1);
    CHECK(body->find("new")->field<std::int32_t>("runs") == 0);
    world.tick();
    CHECK(*old->runs == 1);
    CHECK(body->find("new")->field<std::int32_t>("runs") == 1);
}

TEST_CASE("a step may destroy its own entity") {
    World world = Room{}.world();
    const auto body = world.entities().spawn("bubble")->add<BodyComp>();
    body->register_before("cache_velocity", "pop", [](BehaviourContext& context) { context.entity()->destroy(); });
    CHECK_NOTHROW(hold(world, {}, 2));
    CHECK_FALSE(world.entities().find("bubble"));
}

TEST_CASE("a flag lasts one tick") {
    struct Signal : BodyBehaviour {
        Flag flag{*this, "test_flag"};
        State<std::int32_t> seen{*this, "seen"};
        Flow execute(BehaviourContext& context) override {
            *seen += context.is_set(flag) ? 1 : 0;
            context.set(flag);
            return Flow::proceed;
        }
    };
    World world = Room{}.world();
    const auto first = player_body(world)->append<Signal>("first");
    const auto second = player_body(world)->append<Signal>("second");
    hold(world, {}, 3);
    CHECK(*first->seen == 0);
    CHECK(*second->seen == 3);
}

TEST_CASE("a bad placing is refused with the cure, and changes nothing") {
    World world = Room{}.world();
    const auto body = player_body(world);
    CHECK_THROWS_WITH(body->register_after("aply_gravity", "glide", nothing),
                      "step 'glide' runs after 'aply_gravity', which does not exist. Did you mean 'apply_gravity'?");
    CHECK_THROWS_WITH(body->remove("gravity"), Contains("Did you mean 'apply_gravity'?"));
    CHECK_THROWS_WITH(body->append("cap_position", nothing), Contains("already has a step 'cap_position'"));
    CHECK_THROWS_WITH(body->register_after("self", "self", nothing), Contains("cycle"));
    CHECK_THROWS_WITH(body->steps()[0]->destroy(), Contains("Remove it"));
    CHECK(body->steps().size() == 18);
}

TEST_CASE("a step with an optional anchor waits for it") {
    World world = Room{}.world();
    const auto body = player_body(world);
    body->register_after(Anchor::optional("dash"), "trail", nothing);
    CHECK(body->steps().size() == 18);
    CHECK_THROWS_WITH(body->register_after("trail", "dash", nothing), Contains("cycle"));
    body->register_after("apply_gravity", "dash", nothing);
    CHECK(around_gravity(body) == Names{"apply_gravity", "dash", "trail"});
}

TEST_CASE("mods may anchor to later mods, and those in a cycle or without an anchor are left out") {
    World world = Room{}.world({.mods = {
                                    mod_from_class<Follower<'a', 'b'>>({.id = "a"}),
                                    mod_from_class<Follower<'b', '.'>>({.id = "b"}),
                                    mod_from_class<Follower<'c', 'd'>>({.id = "c"}),
                                    mod_from_class<Follower<'d', 'c'>>({.id = "d"}),
                                    mod_from_class<Follower<'e', 'c'>>({.id = "e"}),
                                    mod_from_class<Follower<'f', '.'>>({.id = "f", .dependencies = {"e"}}),
                                }});
    CHECK(around_gravity(player_body(world)) == Names{"apply_gravity", "b.step", "a.step"});
    const auto& failures = world.mod_failures();
    REQUIRE(failures.size() == 4);
    CHECK_THAT(failures[0].reason, Contains("'c.step' (from 'c') runs after 'd.step' (from 'd') runs after 'c.step'"));
    CHECK(failures[1].id == "d");
    CHECK_THAT(failures[2].reason, Contains("step 'e.step' runs after 'c.step', which does not exist"));
    CHECK_THAT(failures[3].reason, Contains("needs mod 'e'"));
}

TEST_CASE("a step that throws or leaves a number that is not finite is a fault of its owner") {
    struct Saboteur : Mod {
        void setup() override {
            player_body(world())->register_before("cap_position", "saboteur.step", [](BehaviourContext& context) {
                if (context.buttons().up) context.body().velocity.y = NAN;
                if (context.buttons().left) context.body().position.x = INFINITY;
                if (context.buttons().down) throw std::logic_error{"out of cheese"};
            });
        }
    };
    World world = Room{}.world({.mods = {mod_from_class<Saboteur>({.id = "saboteur"})}});
    const Buttons buttons = ONE_OF(Buttons{.up = true}, Buttons{.left = true}, Buttons{.down = true});
    try {
        world.tick(buttons);
        FAIL("no fault");
    } catch (const Fault& fault) {
        CHECK(fault.owner == "saboteur");
        CHECK_THAT(fault.what(),
                   Contains("'saboteur.step'") && Contains(buttons.down ? "out of cheese" : "not finite"));
    }
    CHECK(world.player()->position() == Vec2{231, 302});
    CHECK_NOTHROW(world.tick());
}

} // namespace steeple::test::step_list_test
