#include "support/room.hpp"

#include <catch2/catch.hpp>

namespace steeple::test::saved_state_test {
using Catch::Contains;

namespace {

template <class Number>
struct Odometer : BodyBehaviour {
    State<Number> ticks{*this, "ticks"};
    Flow execute(BehaviourContext& /*context*/) override {
        ++*ticks;
        return Flow::proceed;
    }
};

/// The same kind in a later version: a field has come before the old one.
struct NewOdometer : BodyBehaviour {
    State<double> extra{*this, "extra", 7};
    State<std::int32_t> ticks{*this, "ticks"};
    Flow execute(BehaviourContext& /*context*/) override { return Flow::proceed; }
};

template <class Step>
struct Meter : Mod {
    void setup() override { player_body(world())->template register_after<Step>("apply_gravity", "meter.odometer"); }
};

template <class Step>
WorldOptions with_meter() {
    return {.mods = {mod_from_class<Meter<Step>>({.id = "meter"})}};
}

/// Changes what is not its own.
struct Meddler : Mod {
    void setup() override {
        world().tunables().set("gravity", 0.125F);
        player_body(world())->remove("play_bump_sfx");
        player_body(world())->enable("wind_velocity_update", false);
        world().player()->get<BehaviourTreeComp>()->at("walk")->wrap(nodes::inverter(nodes::wrapped()));
    }
};

struct Sponge : Mod {
    void setup() override { world().terrain().define_block({"a.sponge", {1, 2, 3}, trait::solid}); }
};

std::int32_t odometer(const World& world) {
    return player_body(world)->find("meter.odometer")->field<std::int32_t>("ticks");
}

} // namespace

TEST_CASE("a saved state gives a fresh world the same future") {
    World world = Room{}.world(with_meter<Odometer<std::int32_t>>());
    hold(world, {.right = true, .jump = true}, 20);
    player_body(world)->enable("play_bump_sfx", false);
    world.player()->get<BehaviourTreeComp>()->at("idle_animation")->remove();
    world.entities().spawn("crate")->add<BodyComp>();

    World fresh = Room{}.world(with_meter<Odometer<std::int32_t>>());
    hold(fresh, {.left = true}, 9);
    CHECK(fresh.load_state(world.save_state()).empty());
    CHECK(fresh.save_state() == world.save_state());
    for (int i = 0; i < 80; ++i) {
        world.tick();
        fresh.tick();
        REQUIRE(fresh.hash() == world.hash());
    }
}

TEST_CASE("an absent mod's data is kept for its return") {
    World with = Room{}.world(with_meter<Odometer<std::int32_t>>());
    hold(with, {.right = true}, 12);

    World without = Room{}.world();
    const auto messages = without.load_state(with.save_state());
    REQUIRE(messages.size() == 1);
    CHECK_THAT(messages[0], Contains("'meter'") && Contains("kept"));
    CHECK(step_names(player_body(without)).size() == 18);
    CHECK(without.player()->position() == with.player()->position());
    hold(without, {.right = true}, 5);

    World again = Room{}.world(with_meter<Odometer<std::int32_t>>());
    CHECK(again.load_state(without.save_state()).empty());
    CHECK(odometer(again) == 12);
    CHECK(again.ticks() == 17);
    CHECK(step_names(player_body(again))[15] == "meter.odometer");
}

TEST_CASE("a kind that a mod no longer has gets a message only if play made its objects") {
    World before = Room{}.world(with_meter<Odometer<std::int32_t>>());
    World after = Room{}.world({.mods = {mod_from_class<Sponge>({.id = "meter"})}});
    CHECK(after.load_state(before.save_state()).empty());
    CHECK(step_names(player_body(after)).size() == 18);

    player_body(before)->register_after<NewOdometer>("apply_gravity", "meter.late");
    const auto messages = after.load_state(before.save_state());
    REQUIRE(messages.size() == 1);
    CHECK_THAT(messages[0], Contains("'meter.late'") && Contains("during setup"));
}

TEST_CASE("a mod that is new since the save takes effect") {
    World before = Room{}.world();
    hold(before, {.right = true}, 12);
    World after = Room{}.world(with_meter<Odometer<std::int32_t>>());
    CHECK(after.load_state(before.save_state()).empty());
    hold(after, {}, 3);
    CHECK(odometer(after) == 3);
    CHECK(after.ticks() == 15);
}

TEST_CASE("what a mod's setup changed goes with the mod") {
    World with = Room{}.world({.mods = {mod_from_class<Meddler>({.id = "meddler"})}});
    REQUIRE(with.mod_failures().empty());
    with.tunables().set("walk.speed", 3);
    with.tick();

    World without = Room{}.world();
    without.load_state(with.save_state());
    CHECK(without.tunables().get("gravity") == 153.0F / 595);
    CHECK(without.tunables().get("walk.speed") == 3);
    CHECK(step_names(player_body(without)).size() == 18);
    CHECK(player_body(without)->find("wind_velocity_update")->enabled());
    CHECK(without.player()->get<BehaviourTreeComp>()->at("walk")->parent()->name() == "ground_moves");
}

TEST_CASE("fields go by name and type, not by layout") {
    World old = Room{}.world(with_meter<Odometer<std::int32_t>>());
    hold(old, {}, 12);

    World grown = Room{}.world(with_meter<NewOdometer>());
    CHECK(grown.load_state(old.save_state()).empty());
    CHECK(odometer(grown) == 12);
    CHECK(player_body(grown)->find("meter.odometer")->field<double>("extra") == 7);
    CHECK_THROWS_WITH(grown.restore(old.snapshot()), Contains("other fields"));

    World retyped = Room{}.world(with_meter<Odometer<float>>());
    const auto messages = retyped.load_state(old.save_state());
    REQUIRE(messages.size() == 1);
    CHECK_THAT(messages[0], Contains("'ticks'") && Contains("'meter'") && Contains("reset"));
    CHECK(player_body(retyped)->find("meter.odometer")->field<float>("ticks") == 0);
}

TEST_CASE("blocks are saved by name, since another mod shifts their bits") {
    Room room;
    room.tile(0, 0, {1, 2, 3});
    World plain = room.world();
    plain.tick();
    REQUIRE(plain.player()->body().collisions.pre_resolution.blocks == 1);

    World modded = room.world({.mods = {mod_from_class<Sponge>({.id = "a"})}});
    modded.load_state(plain.save_state());
    CHECK(modded.player()->body().collisions.pre_resolution.blocks == 2);
}

TEST_CASE("a malformed state is refused and changes nothing") {
    World world = Room{}.world();
    hold(world, {.right = true}, 3);
    const auto hash = world.hash();
    SavedState twice = world.save_state();
    twice.objects.push_back(twice.objects.back());
    CHECK_THROWS_WITH(world.load_state(twice), Contains("malformed"));
    CHECK_THROWS_WITH(world.load_state({}), Contains("malformed"));
    CHECK(world.hash() == hash);
}

} // namespace steeple::test::saved_state_test
