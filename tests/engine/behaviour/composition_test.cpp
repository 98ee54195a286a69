// The five systems working together, and what they show an inspector.
#include "support/behaviour_fixture.hpp"
#include "support/one_of.hpp"

namespace steeple::test::composition_test {
namespace {

TEST_CASE_METHOD(TreeFixture, "a leaf performs an act and ends as the act does") {
    const auto swing = act("swing");
    CHECK(run(perform("swing"), 1).ends_with("swing.enter swing.post_enter =running"));
    SECTION("success") {
        swing->finish();
        CHECK(run(1) == "=success");
    }
    SECTION("failure") {
        swing->abort();
        CHECK(run(1) == "=failure");
    }
    SECTION("a retry is the same perform") {
        swing->retry();
        CHECK(run(1) == "=running");
    }
    SECTION("halting the leaf aborts the act") {
        tree->root()->halt();
        CHECK(log.take("exit") == "swing.exit(interrupted)");
    }
    SECTION("but not a later perform that it did not start") {
        swing->finish();
        swing->perform();
        tree->root()->halt();
        CHECK(swing->ongoing());
    }
    SECTION("nor does it wait for one") {
        swing->finish();
        swing->perform();
        CHECK(run(1) == "=success");
    }
}

TEST_CASE_METHOD(BehaviourFixture, "many entities can run one plan, whatever its functions have captured") {
    const std::string word = "hello";
    const Plan shared = action("greet", [this, word] { log.add(word); });
    for (int i = 0; i < 2; ++i)
        add_tree(world.entities().spawn(), sequence(shared, action("wave", [this] { log.add("wave"); })));
    CHECK(ticks(1) == "hello wave hello wave");
    CHECK_THROWS_WITH(add_tree(entity, action("greet", [] {})), Contains("greet") && Contains("name of its own"));
    CHECK_FALSE(entity->get<BehaviourTreeComp>());
}

TEST_CASE_METHOD(TreeFixture, "leaves start acts and ask about them without waiting") {
    const auto swing = act("swing");
    instant("blink");
    tree->set_root(
        sequence(inverter(is_ongoing(swing)), start(swing), is_ongoing("swing"), perform("blink"), say("on.enter")));
    CHECK(ticks(1, "enter") == "swing.enter blink.enter on.enter");
    CHECK(run(start(swing), 1) == "=failure");
    CHECK(run(perform(swing), 1) == "=failure");
    CHECK(run(keep_up(swing), 1) == "=success");
    CHECK(swing->ongoing());
    swing->abort();
    tree->set_root(keep_up(swing));
    CHECK(ticks(2, "enter") == "swing.enter | -");
    swing->set_enabled(false);
    CHECK(run(keep_up(swing), 1) == "=failure");
}

TEST_CASE_METHOD(BehaviourFixture, "a request runs a tree and a task graph, and both survive a suspension") {
    const Plan tree = fallback(probe("no", "F"), timeout(2, probe("t", "RS")));
    const Plan graph = task_graph(seq(fork(say("a"), probe("b", "RS")), say("c")));
    const auto actor = make_actor(world, "actor", {{"main", seq(tree, graph, say("end"))}, {"pause", wait(2)}});
    CHECK(ticks(1) == "no.start t.start");
    actor->request(1, "pause");
    CHECK(ticks(3) == "- | - | t.resume t.run a b.start");
    actor->request(1, "pause");
    CHECK(log.take() == "b.suspend");
    CHECK(ticks(5) == "- | - | b.resume b.run | c end | -");
}

TEST_CASE_METHOD(BehaviourFixture, "suspending a request aborts its act, and resuming performs it anew") {
    const auto sweep = act("sweep");
    const auto actor = make_actor(world, "actor", {{"main", perform("sweep")}, {"pause", wait(1)}}, entity);
    CHECK(ticks(1, "enter") == "sweep.enter");
    CHECK(actor->requests().at(0).awaited == sweep);
    actor->request(1, "pause");
    CHECK(log.take("exit") == "sweep.exit(interrupted)");
    CHECK(ticks(2, "enter") == "- | sweep.enter");
    sweep->finish();
    world.tick();
    CHECK(actor->idle());
}

TEST_CASE_METHOD(BehaviourFixture, "a task waits for an act and for a request") {
    const auto door = act("door");
    door->perform();
    make_actor(world, "porter", {{"carry", seq(wait(2), say("carried"))}});
    const Plan plan = seq(fork(wait_for("door"), await_completion("porter", 1, "carry")), say("leave"));
    const auto graph = world.tasks().assemble(plan, OnCompletion::keep, entity);
    CHECK(ticks(5) == "- | - | - | carried | -");
    SECTION("and goes on when both are done") {
        door->finish();
        CHECK(ticks(2) == "- | leave");
    }
    SECTION("and fails with the act") {
        door->finish(Outcome::failure);
        CHECK(ticks(2) == "- | -");
        CHECK(graph->status() == GraphStatus::failed);
    }
}

TEST_CASE_METHOD(TreeFixture, "destroying an entity stops everything that runs on it") {
    act("a")->perform();
    tree->set_root(probe("tree", "R"));
    make_actor(world, "actor", {{"main", probe("request", "R")}}, entity);
    world.tasks().assemble(probe("task", "R"), OnCompletion::keep, entity);
    ticks(1);
    entity->destroy();
    CHECK(log.take("exit halt") == "a.exit(interrupted) tree.halt request.halt task.halt");
    CHECK(ticks(1) == "-");
}

TEST_CASE_METHOD(TreeFixture, "disabling a tree halts it, and enabling starts it afresh", "[N3]") {
    run(sequence(say("a"), probe("b", "R")), 1);
    tree->set_enabled(false);
    CHECK(log.take() == "b.halt");
    CHECK(ticks(1) == "-");
    tree->set_enabled(true);
    CHECK(ticks(1) == "a b.start");
}

TEST_CASE_METHOD(TreeFixture, "a restore runs no hook and fires no event", "[G2]") {
    const auto waiter = act("waiter", {.prologues = {ticking("first")}});
    waiter->block(act("rival"));
    waiter->perform();
    instant("later")->perform_deferred(Phase::late);
    tree->set_root(sequence(say("once"), probe("tree", "RRS")));
    make_actor(world, "actor", {{"main", seq(probe("request", "RS"), say("done"))}}, entity);
    world.tasks().assemble(seq(probe("task", "RS"), say("next")), OnCompletion::destroy, entity);
    for (int i = 0; i < 3; ++i) {
        const Snapshot snapshot = world.snapshot();
        const std::string future = ticks(4);
        entity->destroy();
        log.clear();
        world.restore(snapshot);
        CHECK(log.take().empty());
        CHECK(ticks(4) == future);
        world.restore(snapshot);
        world.tick();
    }
}

TEST_CASE_METHOD(TreeFixture, "a hook that throws fails its own work, and the tick says so when it is over", "[G3]") {
    const auto clumsy = ticking("clumsy");
    clumsy->perform();
    ticking("steady")->perform();
    const auto trip = [] { throw std::runtime_error{"tripped"}; };
    SECTION("an act") {
        log.once("clumsy.tick", trip);
        CHECK_THROWS_WITH(world.tick(), Contains("clumsy") && Contains("tripped"));
        CHECK(log.take("tick exit") == "clumsy.tick clumsy.exit(failure) steady.tick");
    }
    SECTION("a leaf") {
        tree->set_root(fallback(probe("stumble", "S"), say("caught.tick")));
        log.once("stumble.start", trip);
        CHECK_THROWS_WITH(world.tick(), Contains("stumble") && Contains("tripped"));
        CHECK(log.take("tick") == "caught.tick clumsy.tick steady.tick");
    }
    CHECK_NOTHROW(world.tick());
}

TEST_CASE_METHOD(TreeFixture, "a leaf that names a missing act or actor says which", "[G3]") {
    act("swing");
    make_actor(world, "porter", {});
    const auto [plan, missing, nearest] = ONE_FROM(Table<Plan, std::string, std::string>{
        {perform("swign"), "swign", "swing"},
        {request("potter", 1, "carry"), "potter", "porter"},
    });
    tree->set_root(plan);
    world.tick();
    CHECK_THAT(reports(), Contains(missing) && Contains(nearest));
    CHECK(tree->root()->last_result() == Status::failure);
}

TEST_CASE_METHOD(TreeFixture, "everything describes itself as text") {
    SECTION("a tree") {
        run(fallback(probe("look", "F"), sequence(probe("chase", "R"), wait(3)).named("hunt")), 1);
        CHECK(tree->describe() == "steeple.tree\n"
                                  "  fallback: running\n"
                                  "    look(F): failure\n"
                                  "    hunt: running\n"
                                  "      chase(R): running\n"
                                  "      wait(3): idle\n");
    }
    SECTION("a theater") {
        const auto shoot = act("shoot", {.prologues = {act("aim")}});
        shoot->block(act("run"));
        shoot->perform();
        CHECK(theater->describe() == "theater\n"
                                     "  aim: entering\n"
                                     "  shoot: prologuing, waiting for aim\n"
                                     "  run: idle, blocked by shoot\n");
    }
    SECTION("an actor") {
        const auto guard = make_actor(world, "guard", {{"main", probe("patrol", "R")}, {"talk", say("hello")}});
        world.tick();
        guard->request(2, "talk", entity);
        guard->request(1, "talk");
        CHECK(guard->describe() == "actor guard\n"
                                   "  2 talk: current, at say, from hero\n"
                                   "  1 talk: pending, at say\n"
                                   "  0 main: suspended, at patrol\n"
                                   "  history\n"
                                   "    tick 0: 0 main current\n"
                                   "    tick 1: 0 main suspended\n"
                                   "    tick 1: 2 talk current\n"
                                   "    tick 1: 1 talk pending\n");
    }
    SECTION("a task graph") {
        const auto graph = world.tasks().assemble(seq(fork(probe("a", "S"), probe("b", "R")), probe("c", "S")));
        world.tick();
        CHECK(graph->describe() == "task graph: unfinished\n"
                                   "  seq: running\n"
                                   "    fork: running\n"
                                   "      a(S): success\n"
                                   "      b(R): running\n"
                                   "    c(S): idle\n");
    }
}

} // namespace
} // namespace steeple::test::composition_test
