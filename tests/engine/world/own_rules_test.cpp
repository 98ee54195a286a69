#include "support/files.hpp"
#include "support/room.hpp"
#include "support/says.hpp"

#include <steeple/session.hpp>
#include <steeple/solver.hpp>
#include <steeple/steeple.hpp>
#include <steeple/tick_events.hpp>
#include <steeple/verify.hpp>

#include <catch2/catch.hpp>
#include <fmt/format.h>

namespace steeple::test::own_rules_test {

namespace {

struct Typo : Mod {
    void setup() override {
        world().player()->get<BodyComp>()->register_after("aply_gravity", "typo.step", [](BehaviourContext&) {});
    }
};

struct Hasty : Mod {
    void setup() override {
        world().tunables().set("walk.speed", 4);
        world().player()->get<BodyComp>()->append("hasty.step", [](BehaviourContext& it) {
            if (it.buttons().down) throw Error{"tripped"};
        });
    }
};

template <class T>
ModCode as_rules(const char* id) {
    ModCode mod = mod_from_class<T>({.id = id});
    mod.essential = true;
    return mod;
}

/// Runs its children in turn, one to each of its own runs.
struct TakeTurns : BranchNode {
    static constexpr auto kind = "test.take_turns";
    State<std::uint32_t> next{*this, "next"};
    Status tick() override { return tick_child(*next); }
    void exit(Outcome /*outcome*/) override { *next = (*next + 1) % child_count(); }
};

struct Impatient : BranchNode {
    static constexpr auto kind = "test.impatient";
    static constexpr std::uint32_t most_children = 1;
    Status tick() override { return tick_child() == Status::running ? Status::failure : Status::success; }
};

struct Trail : Component {
    static constexpr auto kind = "test.trail";
    StateList<Vec2> places{*this, "places"};
    void update(float /*step*/) override { places.push_back({static_cast<float>(world().ticks()), 0}); }
};

struct Trailing : Mod {
    void setup() override { world().player()->add<Trail>(); }
};

struct Parent : Component {
    static constexpr auto kind = "test.parent";
};
struct Child : Parent {};

struct Slow : Act {
    Outcome tick() override { return Outcome::pending; }
};
struct Muddled : Act {
    Prologues prologues() override { return {act("slwo")}; }
};

struct Late : Mod {
    void setup() override { listen(event::tick_end); }
    void on_event(const Event& /*end*/) override { world().entities().spawn()->add<Parent>(); }
};

} // namespace

TEST_CASE("a fault in a game's own rules is the program's error") {
    CHECK_THROWS_WITH(Session(Room{}.level, {.world = {.mods = {as_rules<Typo>("typo")}}}),
                      says({"own rules", "aply_gravity", "apply_gravity"}));
    Session session{Room{}.level, {.world = {.mods = {as_rules<Hasty>("hasty")}}}};
    session.tick();
    CHECK_THROWS_WITH(session.tick({{.down = true}}), says({"own rules", "tick 2", "tripped"}));
    CHECK(session.world().ticks() == 1);
    CHECK(session.mods().size() == 1);
}

TEST_CASE("a game's own rules cost no record") {
    Room room;
    room.level.goals = {{0, {400, 0, 80, 360}}};
    Session session{room.level, {.world = {.mods = {as_rules<Hasty>("hasty")}}}};
    CHECK_FALSE(session.marks().any());
    for (int i = 0; i < 60; ++i) session.tick({{.right = true}});
    CHECK(session.best_ticks() == session.world().player()->progress().won_at);
}

TEST_CASE("a session refuses a level whose required mod is absent") {
    Room room;
    room.level.required_mods = {"ropes"};
    CHECK_THROWS_WITH(Session{room.level}, says({"needs the mod 'ropes'"}));
}

TEST_CASE("the solver says that it does not know other controls") {
    const World world = Room{}.world();
    world.player()->get<Theater>()->destroy();
    CHECK_THROWS_WITH(solve(world), says({"does not know this game's controls"}));
}

TEST_CASE("a mod's own composites and decorators tick and halt their children") {
    using namespace nodes;
    World world;
    const auto tree =
        add_tree(world.entities().spawn(),
                 branch_node<TakeTurns>(set("who", 1), branch_node<Impatient>(wait(5).named("nap")), set("who", 3)));
    world.tick();
    CHECK(tree->blackboard().get("who") == Value{1});
    const Snapshot second = world.snapshot();
    world.tick();
    CHECK(tree->root()->last_result() == Status::failure);
    CHECK(tree->at("nap")->last_result() == Status::idle);
    world.tick();
    CHECK(tree->blackboard().get("who") == Value{3});
    world.restore(second);
    world.tick();
    CHECK(tree->root()->last_result() == Status::failure);
    CHECK_THROWS_WITH(tree->set_root(branch_node<Impatient>(wait(1), wait(1))), says({"2 children", "exactly 1"}));
    CHECK_THROWS_WITH(tree->root().as<TakeTurns>()->tick_child(), says({"only in its own enter or tick"}));
}

TEST_CASE("a list grows, and is rewound, forked and saved") {
    const WorldOptions options{.mods = {mod_from_class<Trailing>({.id = "trailing"})}};
    World world = Room{}.world(options);
    const auto places = [](const World& in) { return *in.player()->get<Trail>()->places; };
    hold(world, {}, 3);
    const Snapshot three = world.snapshot();
    hold(world, {}, 500);
    World other = Room{}.world(options);
    CHECK(other.load_state(world.save_state()) == std::vector<std::string>{});
    CHECK(places(other).back() == Vec2{502, 0});
    CHECK(world.fork().hash() == other.hash());
    world.restore(three);
    CHECK(places(world).size() == 3);
    CHECK_THROWS_WITH(world.player()->get<Trail>()->places.resize(200000), says({"1 MiB"}));
}

TEST_CASE("a prologue can be given from outside, and an act knows its time step") {
    World world;
    const auto theater = world.entities().spawn()->add<Theater>();
    const auto first = theater->add<Slow>("first"), second = theater->add<Slow>("second");
    const auto added = second->add_prologue(first);
    second->perform();
    CHECK((first->active() && second->status() == ActStatus::prologuing));
    first->finish();
    CHECK(second->active());
    second->finish();
    added->destroy();
    second->perform();
    CHECK((second->active() && !first->ongoing()));
    theater->set_physics_steps(4);
    CHECK(second->time_step(Phase::physics) == world.time_step() / 4);
}

TEST_CASE("a mistyped name is told, with where it was looked for") {
    World world;
    const auto entity = world.entities().spawn("knight");
    const auto theater = entity->add<Theater>();
    const auto slow = theater->add<Slow>("slow");
    CHECK_THROWS_WITH(slow->block(theater->find("sloe")), says({"the act 'sloe'", "'knight'", "Did you mean 'slow'"}));
    CHECK_THROWS_WITH(entity->get<Trail>()->places.resize(0), says({"'test.trail'", "in 'knight'"}));
    const auto muddled = theater->add<Muddled>("muddled");
    muddled->perform();
    muddled->perform();
    const std::vector<std::string> reports = world.take_reports();
    REQUIRE(reports.size() == 1);
    CHECK_THAT(reports[0], says({"act 'muddled'", "'slwo'", "Did you mean 'slow'"}));
}

TEST_CASE("an object of a base class is not taken for one that only inherits its kind") {
    World world;
    const auto entity = world.entities().spawn();
    entity->add<Parent>();
    CHECK(entity->get<Parent>());
    CHECK_FALSE(entity->get<Child>());
    world.define_as<Child>("test.child");
    const auto child = entity->add_kind("test.child");
    CHECK(entity->get<Child>() == child);
    CHECK(entity->get_all<Parent>().size() == 2);
}

TEST_CASE("a kind that a mod first defines during play is reported once") {
    World world{{.mods = {mod_from_class<Late>({.id = "late"})}}};
    hold(world, {}, 5);
    const std::vector<std::string> reports = world.take_reports();
    REQUIRE(reports.size() == 1);
    CHECK_THAT(reports[0], says({"mod 'late'", "'test.parent'", "setup"}));
}

} // namespace steeple::test::own_rules_test
