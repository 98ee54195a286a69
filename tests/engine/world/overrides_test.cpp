#include "support/room.hpp"

#include <steeple/overrides.hpp>
#include <steeple/tick_events.hpp>

#include <catch2/catch.hpp>

namespace steeple::test::overrides_test {
using Catch::Contains;

namespace {

/// Walks as the stock act does, and then twice as fast.
struct Stride : Act {
    Sibling<BodyComp> body{*this};
    Prologues prologues() override { return {replaced_act(*this)}; }
    Outcome enter() override {
        body->velocity.x *= 2;
        return Outcome::success;
    }
};

struct Strider : Mod {
    void setup() override {
        const Overrides overrides{world()};
        overrides.replace_act<Stride>(world().player()->get<Theater>(), "walk", "strider.walk");
        overrides.modify("gravity", Modify::multiply, 0.5F);
    }
};

struct Diary : Mod {
    State<std::array<char, 8>> order{*this, "order"};
    State<std::uint32_t> length{*this, "length"};
    State<float> gravity_at_start{*this, "gravity_at_start"};

    void setup() override {
        for (const Name name : {event::level_start, event::tick_start, event::tick_end, event::jump}) listen(name);
    }
    void on_event(const Event& event) override {
        if (event.is(event::level_start)) *gravity_at_start = world().tunables().get("gravity");
        order->at((*length)++) = event.is(event::tick_start) ? '('
                                 : event.is(event::tick_end) ? ')'
                                                             : event.name.text[0];
    }
};

float speed_after_a_step(World& world) {
    world.tick({.right = true});
    return world.player()->body().velocity.x;
}

} // namespace

TEST_CASE("modifiers stack in order, lift in any order, and are state") {
    World world = Room{}.world();
    const Overrides overrides{world};
    const auto plus = overrides.modify("walk.speed", Modify::add, 0.5F);
    const auto times = overrides.modify("walk.speed", Modify::multiply, 3);
    CHECK(speed_after_a_step(world) == 6);
    const Snapshot both = world.snapshot();
    const SavedState saved = world.save_state();

    plus->set_enabled(false);
    CHECK(speed_after_a_step(world) == 4.5F);
    world.tunables().set("walk.speed", 1);
    times->set_amount(-2);
    CHECK(world.tunables().get("walk.speed") == 0); // its minimum
    times->destroy();
    CHECK(speed_after_a_step(world) == 1);

    world.restore(both);
    CHECK(speed_after_a_step(world) == 6);
    World fresh = Room{}.world();
    fresh.load_state(saved);
    CHECK(speed_after_a_step(fresh) == 6);
    CHECK(fresh.hash() == world.hash());
    CHECK_THROWS_WITH(overrides.modify("walk.sped", Modify::set, 1), Contains("Did you mean 'walk.speed'?"));
    CHECK_THROWS_WITH(plus->set_amount(NAN), Contains("finite"));
}

TEST_CASE("the clock stands still while anyone holds it") {
    World world;
    const auto first = Overrides{world}.hold_clock();
    const auto second = Overrides{world}.hold_clock();
    world.tick();
    first->destroy();
    World fork = world.fork();
    fork.tick();
    CHECK(fork.clock() == 0);
    second->set_enabled(false);
    world.tick();
    CHECK(world.clock() == 1);
    CHECK(world.ticks() == 2);
}

TEST_CASE("a mod wraps an act by name, inherits its blocks, and takes it all away when it goes") {
    World world = Room{}.world({.mods = {mod_from_class<Strider>({.id = "strider"})}});
    REQUIRE(world.mod_failures().empty());
    const auto theater = world.player()->get<Theater>();
    CHECK(theater->find("walk")->name() == "strider.walk");
    CHECK(speed_after_a_step(world) == 3);

    World without = Room{}.world();
    without.load_state(world.save_state());
    CHECK(speed_after_a_step(without) == 1.5F);
    CHECK(without.tunables().get("gravity") == 2 * world.tunables().get("gravity"));

    Overrides{world}.replace_act<Stride>(theater, "walk", "test.walk");
    CHECK(speed_after_a_step(world) == 6);
    world.tick({.jump = true});
    CHECK(theater->find("walk")->perform() == Refusal::blocked);
    theater->find("test.walk")->destroy();
    CHECK(theater->find("walk")->name() == "strider.walk");
    CHECK_THROWS_WITH(Overrides{world}.replace_act<Stride>(theater, "run", "test.run"),
                      Contains("no act 'run'") && Contains("walk"));
}

TEST_CASE("a level starts once its tunables are final, and each tick has a start and an end") {
    World world = Room{}.world({.mods = {mod_from_class<Diary>({.id = "diary"})}, .tunables = {{"gravity", 1}}});
    world.tick({.jump = true});
    world.tick();
    const auto diary = world.entities().find<Diary>();
    CHECK(std::string{diary->order->data()} == "l()(j)");
    CHECK(*diary->gravity_at_start == 1);
}

} // namespace steeple::test::overrides_test
