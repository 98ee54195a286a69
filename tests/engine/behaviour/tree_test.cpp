#include "support/behaviour_fixture.hpp"
#include "support/one_of.hpp"

#include <random>
#include <set>

namespace steeple::test::tree_test {
namespace {

struct Marker final : Leaf {
    static constexpr auto kind = "marker";
};

TEST_CASE_METHOD(TreeFixture, "the root is ticked once per update, and starts afresh after finishing", "[N1]") {
    CHECK(run(probe("a", "RSFK"), 4) == "a.start =running | a.run =success | a.start =failure | a.start =skipped");
    CHECK(run(condition("even", [this] { return world.ticks() % 2 == 0; }), 2) == "=success | =failure");
}

TEST_CASE_METHOD(TreeFixture, "an action is halted once, and only when it is abandoned while running", "[N2]") {
    CHECK(run(probe("a", "RRRS"), 2) == "a.start =running | a.run =running");
    tree->root()->halt();
    tree->root()->halt();
    CHECK(log.take() == "a.halt");
    CHECK(run(2) == "a.start =running | a.run =success");
    tree->root()->halt();
    CHECK(log.take().empty());
}

TEST_CASE_METHOD(TreeFixture, "halting goes through running descendants in order, and rewinds them", "[N3]") {
    const Plan plan = parallel(sequence(say("a"), probe("b", "R")), say("c"), inverter(probe("d", "R")));
    CHECK(run(plan, 2) == "a b.start c d.start =running | b.run d.run =running");
    tree->root()->halt();
    CHECK(log.take() == "b.halt d.halt");
    CHECK(tree->find("b")->last_result() == Status::idle);
    CHECK(run(1) == "a b.start c d.start =running");
    tree->destroy();
    CHECK(log.take() == "b.halt d.halt");
}

TEST_CASE_METHOD(TreeFixture, "a node that finishes halts its running children first", "[N3]") {
    CHECK(run(sequence(parallel(1, 1, probe("a", "R"), probe("b", "R"), say("c")), say("next")), 1) ==
          "a.start b.start c a.halt b.halt next =success");
}

TEST_CASE_METHOD(TreeFixture, "sequence and fallback resume at their running child", "[N4]") {
    CHECK(run(sequence(say("a"), probe("k", "K"), probe("b", "RSF"), say("c")), 3) ==
          "a k.start b.start =running | b.run c =success | a k.start b.start =failure");
    CHECK(run(fallback(probe("a", "F"), probe("k", "K"), probe("b", "RFS"), probe("c", "F")), 3) ==
          "a.start k.start b.start =running | b.run c.start =failure | a.start k.start b.start =success");
}

TEST_CASE_METHOD(TreeFixture, "only a composite whose children were all skipped is skipped", "[N4][N5][N6]") {
    const auto [empty, passing, result] = ONE_FROM(Table<Plan, std::string, std::string>{
        {sequence(), "S", "success"},
        {reactive_sequence(), "S", "success"},
        {sequence_with_memory(), "S", "success"},
        {fallback(), "F", "failure"},
        {reactive_fallback(), "F", "failure"},
    });
    Plan plan = empty;
    plan.add(probe("a", "K" + passing + "K")).add(probe("b", "K"));
    CHECK(run(plan, 3) == "a.start b.start =skipped | a.start b.start =" + result + " | a.start b.start =skipped");
}

TEST_CASE_METHOD(TreeFixture, "reactive composites halt the displaced child after its replacement has ticked", "[N5]") {
    CHECK(run(reactive_sequence(probe("a", "SSRSF"), probe("b", "R")), 5) ==
          "a.start b.start =running | a.start b.run =running | a.start b.halt =running | a.run b.start =running | "
          "a.start b.halt =failure");
    CHECK(run(reactive_fallback(probe("a", "FRFS"), probe("b", "R")), 4) ==
          "a.start b.start =running | a.start b.halt =running | a.run b.start =running | a.start b.halt =success");
}

TEST_CASE_METHOD(TreeFixture, "a sequence with memory keeps its place through failure and halt", "[N6]") {
    CHECK(run(sequence_with_memory(say("a"), probe("b", "FRSR"), say("c")), 2) ==
          "a b.start =failure | b.start =running");
    tree->root()->halt();
    CHECK(log.take() == "b.halt");
    CHECK(run(2) == "b.start c =success | a b.start =running");
    tree->root()->reset();
    CHECK(run(1) == "a b.start =running");
}

TEST_CASE_METHOD(TreeFixture, "a sequence with memory can be reset by its own child", "[N6]") {
    const Plan start_over = action("start_over", [](Leaf& leaf) { leaf.parent()->reset(); });
    CHECK(run(sequence_with_memory(say("a"), start_over, say("never")), 2) == "a =idle | a =idle");
}

TEST_CASE_METHOD(TreeFixture, "parallel decides after each child", "[N7]") {
    CHECK(run(parallel(probe("a", "S"), probe("b", "RS"), probe("k", "K")), 2) ==
          "a.start b.start k.start =running | b.run =success");
    CHECK(run(parallel(probe("a", "R"), probe("b", "F"), say("never")), 1) == "a.start b.start a.halt =failure");
    CHECK(run(parallel(1, 3, probe("a", "F"), probe("b", "S"), say("never")), 1) == "a.start b.start =success");
    CHECK(run(parallel(1, 2, probe("a", "F"), probe("b", "F"), say("never")), 1) == "a.start b.start =failure");
    SECTION("it fails once success is impossible") {
        CHECK(run(parallel(2, 3, probe("a", "F"), probe("b", "F"), say("never")), 1) == "a.start b.start =failure");
    }
    SECTION("negative counts are from the end") {
        CHECK(run(parallel(-2, -1, say("a"), probe("b", "F"), say("c")), 1) == "a b.start c =success");
        CHECK(run(parallel(1, -2, probe("a", "F"), probe("b", "F"), say("never")), 1) == "a.start b.start =failure");
    }
}

TEST_CASE_METHOD(TreeFixture, "parallel_all lets every child finish", "[N8]") {
    CHECK(run(parallel_all(probe("a", "F"), probe("b", "RS")), 3) ==
          "a.start b.start =running | b.run =failure | a.start b.start =failure");
    CHECK(run(parallel_all(2, probe("a", "F"), probe("b", "SF"), say("c")), 2) ==
          "a.start b.start c =success | a.start b.start c =failure");
}

TEST_CASE_METHOD(TreeFixture, "if_then_else keeps its branch, and while_do_else rechecks", "[N9]") {
    CHECK(run(if_then_else(probe("if", "RSF"), probe("then", "RS"), probe("else", "F")), 4) ==
          "if.start =running | if.run then.start =running | then.run =success | if.start else.start =failure");
    CHECK(run(while_do_else(probe("if", "RSSF"), probe("do", "R"), probe("else", "RS")), 5) ==
          "if.start =running | if.run do.start =running | if.start do.run =running | "
          "if.start do.halt else.start =running | if.start else.run =success");
    CHECK(run(if_then_else(probe("if", "F"), say("then")), 1) == "if.start =failure");
    CHECK(run(while_do_else(probe("if", "SF"), probe("do", "R")), 2) ==
          "if.start do.start =running | if.start do.halt =failure");
}

TEST_CASE_METHOD(TreeFixture, "switch picks the first matching case each tick, halting the old one first", "[N9]") {
    const Plan plan =
        switch_on("mood", {{"calm", probe("a", "R")}, {"angry", probe("b", "R")}, {"angry", say("never")}},
                  probe("default", "R"));
    CHECK(run(plan, 1) == "default.start =running");
    tree->blackboard().set("mood", "angry");
    CHECK(run(2) == "default.halt b.start =running | b.run =running");
    tree->blackboard().set("mood", "calm");
    CHECK(run(1) == "b.halt a.start =running");
}

TEST_CASE_METHOD(TreeFixture, "decorators map finished results and pass the others through", "[N10]") {
    const auto results = [&](Plan (*decorator)(Plan)) {
        tree->set_root(decorator(probe("a", "RSFK")));
        std::string text;
        for (int i = 0; i < 4; ++i) text += run(1).substr(i == 1 ? 5 : 7);
        return text;
    };
    CHECK(results(inverter) == " =running =failure =success =skipped");
    CHECK(results(force_success) == " =running =success =success =skipped");
    CHECK(results(force_failure) == " =running =failure =failure =skipped");
    CHECK(run(keep_running_until_failure(probe("a", "SRSF")), 4) ==
          "a.start =running | a.start =running | a.run =running | a.start =failure");
}

TEST_CASE_METHOD(TreeFixture, "repeat and retry count rounds, and begin the next at once only after running", "[N11]") {
    CHECK(run(repeat(3, probe("a", "SRS")), 4) ==
          "a.start =running | a.start =running | a.run a.start =success | a.start =running");
    CHECK(run(repeat(3, probe("a", "SF")), 2) == "a.start =running | a.start =failure");
    CHECK(run(retry(3, probe("a", "FRF")), 3) == "a.start =running | a.start =running | a.run a.start =failure");
    CHECK(run(retry(3, probe("a", "FS")), 2) == "a.start =running | a.start =success");
    CHECK(run(repeat(0, say("never")), 1) == "=success");
    CHECK(run(retry(0, say("never")), 1) == "=failure");
    for (const Plan& endless : {repeat(forever, probe("a", "S")), retry(forever, probe("a", "F"))}) {
        run(endless, 300);
        CHECK(run(1) == "a.start =running");
    }
}

TEST_CASE_METHOD(TreeFixture, "timers count their first tick as 0", "[N12][G1]") {
    CHECK(run(timeout(2, probe("a", "R")), 4) ==
          "a.start =running | a.run =running | a.halt =failure | a.start =running");
    CHECK(run(timeout(2, probe("a", "RS")), 2) == "a.start =running | a.run =success");
    CHECK(run(timeout(0, say("never")), 1) == "=failure");
    CHECK(run(delay(2, probe("a", "RF")), 5) == "=running | =running | a.start =running | a.run =failure | =running");
    CHECK(run(delay(0, say("a")), 1) == "a =success");
    CHECK(run(wait(2), 4) == "=running | =running | =success | =running");
    CHECK(run(wait(0), 1) == "=success");
}

TEST_CASE_METHOD(TreeFixture, "run_once lets its child finish once", "[N13][N3]") {
    CHECK(run(run_once(probe("a", "RRF")), 1) == "a.start =running");
    tree->root()->halt();
    CHECK(run(3) == "a.start =running | a.run =failure | =skipped");
    tree->root()->halt();
    CHECK(run(1) == "=skipped");
    CHECK(run(run_once(probe("a", "FS"), true), 2) == "a.start =failure | =failure");
}

TEST_CASE_METHOD(TreeFixture, "a precondition is checked before each start of its child", "[N13]") {
    CHECK(run(precondition(probe("if", "SSF"), probe("a", "RSR")), 3) ==
          "if.start a.start =running | a.run =success | if.start a.start =running");
    tree->root()->halt();
    CHECK(run(1) == "if.start =failure");
    CHECK(run(precondition(probe("if", "F"), say("never"), Status::skipped), 1) == "if.start =skipped");
    CHECK(run(precondition(probe("if", "FS"), say("a"), Status::running), 2) ==
          "if.start =running | if.start a =success");
}

TEST_CASE_METHOD(TreeFixture, "leaves share a typed blackboard, and a subtree has its own", "[N14]") {
    const Plan inner =
        sequence(inverter(equals("secret", 1)), equals("in", "north"), set("secret", 2), set("out", true));
    CHECK(run(sequence(set("secret", 1), set("way", "north"), subtree(inner, {{"in", "way"}, {"out", "found"}})), 1) ==
          "=success");
    const Blackboard board = tree->blackboard();
    CHECK(board.get("secret").number() == 1);
    CHECK(board.get("found").boolean());
    CHECK(board.get("out").empty());
    CHECK_THROWS_WITH(board.set("secret", "text"), Contains("secret") && Contains("number"));
    CHECK_THROWS_AS(board.get("way").number(), Error);

    const Snapshot before = world.snapshot();
    board.set("way", "a much longer way than fits in a few bytes");
    board.set("place", Vec2{1, 2});
    board.set("who", entity);
    CHECK((board.get("place").vector() == Vec2{1, 2} && board.get("who").handle() == entity.handle()));
    CHECK(board.get("way").text() == "a much longer way than fits in a few bytes");
    world.restore(before);
    CHECK((board.get("way").text() == "north" && board.get("place").empty()));
}

TEST_CASE_METHOD(TreeFixture, "nodes can be found and read", "[N15]") {
    run(fallback(sequence(sequence(probe("a", "F")).named("inner")).named("outer"), probe("b", "R"), probe("c", "S")),
        1);
    CHECK(tree->find_kind("steeple.sequence")->name() == "outer");
    CHECK(tree->find_kind("probe")->name() == "a");
    CHECK(tree->find("a")->parent()->name() == "inner");
    CHECK(names_of(tree->root()->children()) == "outer b c");
    CHECK((!tree->root()->parent() && !tree->find("nobody")));
    CHECK(tree->find("a")->last_result() == Status::failure);
    CHECK(tree->find("b")->last_result() == Status::running);
    CHECK(tree->find("c")->last_result() == Status::idle);
    CHECK_THROWS_WITH(tree->at("nobody"), Contains("nobody") && Contains("outer"));
    tree->set_root(sequence(inverter(leaf<Marker>().named("deep")), leaf<Marker>().named("shallow")));
    CHECK(tree->find<Marker>()->name() == "deep");
}

TEST_CASE_METHOD(TreeFixture, "an edit halts the running composite first", "[N15]") {
    run(sequence(say("a").named("a"), probe("b", "R")), 1);
    std::string expected;
    SECTION("insert") {
        tree->root()->insert_child(1, say("new"));
        expected = "a new b.start =running";
    }
    SECTION("wrap") {
        tree->find("a")->wrap(sequence(say("before"), wrapped(), say("after")));
        expected = "before a after b.start =running";
    }
    SECTION("replace") {
        const auto replacement = tree->find("a")->replace(say("new"));
        CHECK(tree->find("a") == replacement);
        expected = "new b.start =running";
    }
    SECTION("remove") {
        tree->find("b")->remove();
        expected = "a =success";
    }
    CHECK(log.take() == "b.halt");
    CHECK(run(1) == expected);
}

TEST_CASE_METHOD(TreeFixture, "a bad plan or edit is refused and changes nothing", "[N15][G3]") {
    run(inverter(probe("a", "R")).named("not"), 1);
    const Plan x = say("x");
    const Plan bad =
        ONE_OF(sequence(), inverter(x).add(x), if_then_else(x), while_do_else(x, x, x, x), parallel(3, 1, x, x),
               parallel(1, -4, x, x), parallel_all(3, x, x), repeat(-2, x), timeout(-1, x), wait(-1), Plan{x}.add(x),
               random_selector(), leaf("steeple.wait", "soon"), leaf("steeple.wait", 1.5), leaf("steeple.wait"),
               leaf("steeple.wait", 1, 2), leaf("steeple.set", "key"), wrapped(), leaf("steeple.static", "maybe"));
    INFO(bad.kind);
    const auto before = world.hash();
    CHECK_THROWS_WITH(tree->set_root(sequence(x, bad.named("culprit"))), Contains("culprit"));
    CHECK_THROWS_WITH(tree->find("a")->replace(bad.named("culprit")), Contains("culprit"));
    CHECK_THROWS_WITH(tree->root()->append_child(x), Contains("not"));
    CHECK_THROWS_WITH(tree->find("a")->remove(), Contains("not"));
    CHECK_THROWS_WITH(tree->find("a")->wrap(inverter(x)), Contains("wrapped"));
    CHECK(world.hash() == before);
    CHECK(run(1) == "a.run =running");
}

TEST_CASE_METHOD(TreeFixture, "a new root does not answer to the old one's name", "[N15]") {
    tree->set_root(probe("old", "S"));
    tree->set_root(probe("new", "S"));
    CHECK_FALSE(tree->find("old"));
}

TEST_CASE_METHOD(TreeFixture, "a leaf may stop its own tree, and a halted one may reset it", "[N2][N3]") {
    SECTION("from its own tick") {
        log.once("a.start", [&] { tree->root()->halt(); });
        CHECK(run(sequence(probe("a", "S"), say("never")), 1) == "a.start a.halt =idle");
    }
    SECTION("the others still get their halt") {
        run(parallel(probe("a", "R"), probe("b", "R")), 1);
        log.once("a.halt", [&] { tree->root()->reset(); });
        tree->root()->halt();
        CHECK(log.take() == "a.halt b.halt");
    }
}

TEST_CASE_METHOD(TreeFixture, "a tree cannot be edited during its own update", "[N15]") {
    log.once("a", [&] { CHECK_THROWS_WITH(tree->find("b")->remove(), Contains("b")); });
    CHECK(run(sequence(say("a"), probe("b", "S")), 1) == "a b.start =success");
}

TEST_CASE_METHOD(TreeFixture, "simultaneous ticks every child, and static ignores its child's result", "[N16]") {
    CHECK(run(simultaneous(probe("a", "SSF"), probe("b", "RF")), 3) ==
          "a.start b.start =running | a.start b.run =success | a.start b.start =failure");
    CHECK(run(static_result(Status::failure), 1) == "=failure");
    CHECK(run(static_result(Status::running, probe("a", "RF")), 2) == "a.start =running | a.run =running");
    CHECK(run(static_result(Status::success, probe("a", "R")), 1) == "a.start a.halt =success");
}

TEST_CASE_METHOD(TreeFixture, "a random selector picks one child per start, from the saved stream", "[N16][G1]") {
    const auto branch = [](const std::string& name) { return sequence(say(name), wait(1), say(name)); };
    tree->set_root(random_selector(branch("a"), branch("b"), branch("c")));
    const Snapshot start = world.snapshot();
    std::set<std::string> rounds;
    for (int i = 0; i < 40; ++i) rounds.insert(ticks(2));
    CHECK(rounds == std::set<std::string>{"a | a", "b | b", "c | c"});
    world.restore(start);
    const std::string first = ticks(40);
    world.restore(start);
    CHECK(ticks(40) == first);
}

} // namespace
TEST_CASE("chains at a tree's root, which are compiled, run as those under another node do", "[N4][property]") {
    std::mt19937 random{static_cast<unsigned>(GENERATE(range(0, 60)))};
    int leaves = 0;
    const std::function<Plan(int)> grow = [&](int depth) {
        if (depth == 3 || (depth > 0 && random() % 3 == 0)) {
            std::string script;
            for (int i = 0; i < 12; ++i) script += "SSFFRK"[random() % 6];
            return probe("p" + std::to_string(leaves++), script);
        }
        Plan plan = std::array{sequence(), fallback(), sequence(), fallback(), sequence_with_memory()}[random() % 5];
        for (auto count = 1 + random() % 3; count > 0; --count) plan.add(grow(depth + 1));
        return plan;
    };
    const Plan plan = grow(0);
    CHECK(TreeFixture{}.run(plan, 12) == TreeFixture{}.run(reactive_sequence(plan), 12));
}

} // namespace steeple::test::tree_test
