#include "support/behaviour_fixture.hpp"

namespace steeple::test::task_graph_test {
namespace {

struct Graphs : BehaviourFixture {
    Ref<TaskGraph> keep(const Plan& plan) { return world.tasks().assemble(plan, OnCompletion::keep); }
};

TEST_CASE_METHOD(Graphs, "a task runs once per update until it is done, and never again", "[T1]") {
    const auto graph = keep(fork(probe("a", "RRS"), probe("b", "S"), task("third", [this] {
                                     log.add("lambda");
                                     return world.ticks() == 1;
                                 })));
    CHECK(ticks(4) == "a.start b.start lambda | a.run lambda | a.run | -");
    CHECK(graph->find("a")->field<std::uint32_t>("ticks") == 3);
}

TEST_CASE_METHOD(Graphs, "seq and fork nest, and can be built in loops", "[T2]") {
    SECTION("nested") {
        keep(seq(say("a"), fork(seq(say("b"), say("c"), say("d")), probe("e", "RS")), say("f")));
        CHECK(ticks(6) == "a | b e.start | c e.run | d | f | -");
    }
    SECTION("accumulated") {
        Plan rounds = seq();
        for (const std::string round : {"1", "2"}) {
            Plan turns = fork();
            for (const std::string who : {"x", "y"}) turns.add(say(who + round));
            rounds.add(turns);
        }
        keep(rounds);
        CHECK(ticks(3) == "x1 y1 | x2 y2 | -");
    }
}

TEST_CASE_METHOD(Graphs, "empty parts vanish at any depth", "[T3]") {
    keep(seq(seq(), say("a"), fork(seq(fork()), seq()), fork(seq(), say("b")), seq(fork())));
    CHECK(world.tasks().in_progress() == 2);
    CHECK(ticks(2) == "a | b");
    CHECK(world.entities().find<TaskGraph>()->status() == GraphStatus::done);
    CHECK_FALSE(keep(seq(fork(), fork(seq()))));
    CHECK_FALSE(keep({}));
    keep(seq(Plan{}, say("c"), fork(Plan{}), say("d")));
    CHECK(ticks(2) == "c | d");
}

TEST_CASE_METHOD(Graphs, "nothing runs before a graph is finalised", "[T4]") {
    const auto graph = world.tasks().draft(seq(say("a")));
    CHECK(ticks(2) == "- | -");
    CHECK((graph->status() == GraphStatus::draft && world.tasks().in_progress() == 0));
    graph->root()->append_child(say("b"));
    graph->finalise(OnCompletion::keep);
    CHECK_THROWS_WITH(graph->root()->append_child(say("late")), Contains("finalised"));
    CHECK(keep(say("c"))->status() == GraphStatus::unfinished);
    CHECK(log.take().empty());
    CHECK(ticks(2) == "a c | b");
}

TEST_CASE_METHOD(Graphs, "successors run in the next update, and forks and joins cost none", "[T5]") {
    SECTION("declaration order") {
        const auto graph =
            keep(seq(fork(fork(seq(say("a"), say("b"))), fork(probe("c", "RS"))), seq(fork(seq(say("d"))))));
        CHECK(ticks(3) == "a c.start | b c.run | d");
        CHECK(graph->status() == GraphStatus::done);
    }
    SECTION("a tree is a task too, even if it ends without ticking a leaf") {
        keep(seq(force_success(timeout(1, probe("a", "R"))), repeat(0, say("never")), say("b")));
        CHECK(ticks(4) == "a.start | a.halt | - | b");
    }
    SECTION("a graph finalised during an update waits for the next") {
        add_tree(entity, run_once(say("tree")));
        log.once("tree", [&] { keep(say("from_tree")); });
        log.once("a", [&] { keep(say("from_task")); });
        keep(say("a"));
        CHECK(ticks(2) == "tree a | from_tree from_task");
    }
    SECTION("a task cancelled during an update releases its successor in the next") {
        const auto graph = keep(fork(say("a"), seq(probe("b", "R"), say("c"))));
        log.once("a", [&] { graph->find("b")->cancel(); });
        CHECK(ticks(2) == "a | c");
    }
}

TEST_CASE_METHOD(Graphs, "a finished graph is kept or freed, and only unfinished tasks are counted", "[T6]") {
    const auto kept = keep(seq(say("a"), say("b")));
    const auto freed = world.tasks().assemble(seq(say("c"), say("d")));
    world.tasks().assemble(seq(wait(0), say("last")));
    CHECK(world.tasks().in_progress() == 6);
    world.tick();
    CHECK(world.tasks().in_progress() == 3);
    CHECK(freed->status() == GraphStatus::unfinished);
    log.once("last", [&] { CHECK(freed->status() == GraphStatus::done); });
    CHECK(ticks(1) == "b d last");
    CHECK(world.tasks().in_progress() == 0);
    CHECK((!freed && freed->status() == GraphStatus::gone));
    ticks(2);
    CHECK(kept->status() == GraphStatus::done);
    kept->destroy();
    CHECK(kept->status() == GraphStatus::gone);
}

TEST_CASE_METHOD(Graphs, "a cancelled part stops, and its graph goes on as if it were done", "[T7]") {
    const Plan both = fork(probe("a", "R"), probe("quick", "S"), seq(probe("b", "R"), say("c")).named("inner"));
    const auto graph = keep(seq(both.named("both"), say("d").named("d"), say("e")));
    CHECK(ticks(1) == "a.start quick.start b.start");
    SECTION("a task") {
        graph->find("b")->cancel();
        graph->find("b")->cancel();
        graph->find("quick")->cancel();
        CHECK(log.take() == "b.halt");
        CHECK(ticks(2) == "a.run c | a.run");
    }
    SECTION("a seq") {
        graph->find("inner")->cancel();
        CHECK(log.take() == "b.halt");
        CHECK(world.tasks().in_progress() == 3);
        CHECK(ticks(1) == "a.run");
    }
    SECTION("a fork, and a task that has not started") {
        graph->find("d")->cancel();
        graph->find("both")->cancel();
        CHECK(log.take() == "a.halt b.halt");
        CHECK(ticks(2) == "e | -");
        CHECK(graph->status() == GraphStatus::done);
    }
    SECTION("the graph") {
        graph->cancel();
        CHECK(log.take() == "a.halt b.halt");
        CHECK((graph->status() == GraphStatus::cancelled && world.tasks().in_progress() == 0));
        CHECK(ticks(1) == "-");
    }
    SECTION("by deleting the graph") {
        graph->destroy();
        CHECK(log.take() == "a.halt b.halt");
    }
    SECTION("by the task itself") {
        log.once("b.run", [&] { graph->find("b")->cancel(); });
        CHECK(ticks(2) == "a.run b.run b.halt | a.run c");
    }
}

TEST_CASE_METHOD(Graphs, "a failing task cancels the rest of its graph", "[T8]") {
    const auto graph = keep(seq(fork(probe("a", "R"), probe("b", "RF"), probe("c", "R")), say("never")));
    keep(probe("other", "RRS"));
    CHECK(ticks(3) == "a.start b.start c.start other.start | a.run b.run a.halt c.halt other.run | other.run");
    CHECK((graph->status() == GraphStatus::failed && world.tasks().in_progress() == 0));
}

} // namespace
} // namespace steeple::test::task_graph_test
