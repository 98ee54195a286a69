// A state is saved while a mod has the player's acts and tree in hand, and is then opened without that mod.
#include "support/room.hpp"

#include <catch2/catch.hpp>

namespace steeple::test::absent_mod_test {
using Catch::Contains;

namespace {

struct Freeze : Act {
    void setup() override { block(act("walk")); }
    Outcome tick() override { return Outcome::pending; }
};

struct Thaw : Act {
    Prologues prologues() override { return {act("freeze")}; }
};

/// Has an act that blocks walking, and on a jump wraps the walk in a node that fails.
struct Frost : Mod {
    void setup() override {
        world().player()->get<Theater>()->add<Freeze>("freeze");
        nodes::define_leaves(world(), never());
        listen(event::jump);
    }
    void on_event(const Event& /*jump*/) override {
        world().player()->get<BehaviourTreeComp>()->at("walk")->wrap(nodes::precondition(never(), nodes::wrapped()));
    }
    static Plan never() {
        return nodes::condition("frost.never", [] { return false; });
    }
};

World frosty() { return Room{}.world({.mods = {mod_from_class<Frost>({.id = "frost"})}}); }

bool can_walk(World& world) {
    world.player()->body().velocity.x = 0; // a blocked walk leaves the speed as it is
    world.tick({.right = true});
    return world.player()->body().velocity.x > 0;
}

} // namespace

TEST_CASE("an absent mod's ongoing act blocks nothing, and does not hang when the mod returns") {
    World with = frosty();
    const auto theater = with.player()->get<Theater>();
    theater->add<Thaw>("thaw")->perform();
    REQUIRE_FALSE(can_walk(with));

    World same = frosty();
    same.define_as<Thaw>("thaw");
    same.load_state(with.save_state());
    CHECK(same.hash() == with.hash());

    World without = Room{}.world();
    without.define_as<Thaw>("thaw");
    without.load_state(with.save_state());
    CHECK(can_walk(without));
    CHECK(without.player()->get<Theater>()->find("thaw")->outcome() == Outcome::interrupted);
    CHECK_FALSE(without.player()->get<Theater>()->any_ongoing());

    same.load_state(without.save_state());
    CHECK(can_walk(same));
    CHECK_FALSE(same.player()->get<Theater>()->any_ongoing());
    CHECK(same.player()->get<Theater>()->find("freeze")->perform() == Refusal::none);
    CHECK_FALSE(can_walk(same));
}

TEST_CASE("a node that an absent mod wrapped during play goes back to its place") {
    World with = frosty();
    with.tick({.jump = true});
    hold(with, {}, 30);
    REQUIRE_FALSE(can_walk(with));

    World without = Room{}.world();
    without.load_state(with.save_state());
    CHECK(can_walk(without));
}

TEST_CASE("a node that has lost its only child fails, with a message") {
    World with = frosty();
    add_tree(with.entities().spawn("owl"), nodes::inverter(nodes::leaf("frost.never")).named("hoot"));

    World without = Room{}.world();
    CHECK_THAT(without.load_state(with.save_state()).back(), Contains("'hoot' has lost children"));
    without.tick();
    CHECK(without.entities().find("owl")->get<BehaviourTreeComp>()->root()->last_result() == Status::failure);
}

} // namespace steeple::test::absent_mod_test
