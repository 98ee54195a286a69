#include "support/behaviour_fixture.hpp"
#include "support/one_of.hpp"

namespace steeple::test::prologue_test {
namespace {

const std::string prologue_events = "pre_prologue prologue_complete post_prologue";

TEST_CASE_METHOD(BehaviourFixture, "the whole graph is resolved first, with one call per act", "[A22]") {
    const auto shared = act("shared");
    const auto left = act("left", {.prologues = {shared}});
    const auto right = act("right", {.prologues = {shared}});
    const auto top = act("top", {.prologues = {left, right}});
    log.once("top.pre_prologue", [&] {
        CHECK(names_of(top->awaited()) == "left right");
        scripts["right"].prologues = {};
    });
    top->perform();
    CHECK(log.take("prologues pre_prologue enter") ==
          "top.prologues left.prologues right.prologues shared.prologues "
          "top.pre_prologue left.pre_prologue shared.enter right.pre_prologue");
    CHECK(names_of(shared->waiters()) == "left right");
}

TEST_CASE_METHOD(BehaviourFixture, "each prologue is skipped, adopted or performed", "[A22]") {
    const auto first = act("first");
    const auto second = act("second");
    const auto third = act("third");
    const auto top = act("top", {.prologues = {first, second, third}});
    const std::string shown = "enter exit prologue_complete";
    SECTION("one that finished since the waiting began is skipped") {
        second->perform();
        log.clear();
        log.once("first.enter", [&] { second->finish(); });
        top->perform();
        CHECK(log.take(shown) == "first.enter second.exit(success) top.prologue_complete(second,success) third.enter");
    }
    SECTION("an ongoing one is adopted") {
        second->perform();
        top->perform();
        CHECK(log.take(shown) == "second.enter first.enter third.enter");
        CHECK(names_of(second->waiters()) == "top");
    }
    SECTION("so is an exiting one") {
        second->perform();
        log.clear();
        log.once("second.exit", [&] { top->perform(); });
        second->finish();
        CHECK(log.take(shown) == "second.exit(success) first.enter third.enter top.prologue_complete(second,success)");
    }
    SECTION("a refusal fails the waiter, which starts no more") {
        scripts["second"].can_perform = false;
        top->perform();
        CHECK(log.take(shown + " can_perform") ==
              "top.can_perform first.can_perform first.enter second.can_perform first.exit(failure)");
        CHECK((top->outcome() == Outcome::failure && !theater->any_ongoing()));
    }
}

TEST_CASE_METHOD(BehaviourFixture, "a waiter hears of each prologue once, and enters when all have succeeded",
                 "[A23]") {
    const auto a = act("a");
    const auto b = act("b");
    const auto top = act("top", {.prologues = {a, b}});
    top->perform();
    b->finish();
    b->perform();
    b->finish(Outcome::failure);
    CHECK(log.take(prologue_events) == "top.pre_prologue top.prologue_complete(b,success)");
    SECTION("success") {
        a->finish();
        CHECK(log.take(prologue_events + " enter") == "top.prologue_complete(a,success) top.post_prologue top.enter");
    }
    SECTION("any other outcome") {
        const auto outcome = ONE_OF(Outcome::failure, Outcome::interrupted);
        a->finish(outcome);
        CHECK(log.take(prologue_events + " enter") == "top.prologue_complete(a," + name_of(outcome) + ")");
        CHECK((top->outcome() == outcome && !top->ongoing()));
    }
}

TEST_CASE_METHOD(BehaviourFixture, "a shared prologue runs once for everyone who waits as it ends", "[A24]") {
    const auto shared = act("shared");
    const auto left = act("left", {.enter = Outcome::success, .prologues = {shared}});
    const auto right = act("right", {.enter = Outcome::success, .prologues = {shared}});
    const auto top = act("top", {.prologues = {left, right}});
    SECTION("a slow one") {
        top->perform();
        shared->finish();
        CHECK(log.take("enter") == "shared.enter left.enter right.enter top.enter");
    }
    SECTION("an instant one runs for each branch") {
        scripts["shared"].enter = Outcome::success;
        top->perform();
        CHECK(log.take("enter") == "shared.enter left.enter shared.enter right.enter top.enter");
    }
}

TEST_CASE_METHOD(BehaviourFixture, "an ending waiter ends the prologues that only it wanted", "[A25]") {
    const auto own = act("own");
    const auto shared = act("shared");
    const auto independent = act("independent");
    const auto other = act("other", {.prologues = {shared}});
    const auto top = act("top", {.prologues = {own, shared, independent}});
    independent->perform();
    top->perform();
    other->perform();
    log.clear();
    SECTION("with its own outcome") {
        const auto outcome = ONE_OF(Outcome::success, Outcome::failure, Outcome::interrupted);
        top->finish(outcome);
        CHECK(log.take("exit prologue_complete") == "own.exit(" + name_of(outcome) + ")");
        CHECK(independent->waiters().empty());
        other->abort();
        CHECK(log.take("exit") == "shared.exit(interrupted)");
    }
    SECTION("a retry interrupts them") {
        top->retry();
        CHECK(log.take("enter exit") == "own.exit(interrupted) own.enter");
    }
    CHECK(independent->ongoing());
}

TEST_CASE_METHOD(BehaviourFixture, "odd prologue lists", "[A26]") {
    const auto a = instant("a");
    const auto top = act("top");
    const std::string shown = prologue_events + " enter";
    SECTION("the act itself and duplicates are ignored") {
        scripts["top"].prologues = {top, a, a};
        top->perform();
        CHECK(log.take(shown) ==
              "top.pre_prologue a.enter top.prologue_complete(a,success) top.post_prologue top.enter");
    }
    SECTION("a list of nothing but the act is no list") {
        scripts["top"].prologues = {top};
        top->perform();
        CHECK(log.take(shown) == "top.enter");
    }
    SECTION("a null entry fails the act") {
        scripts["top"].prologues = {a, Handle{}};
        top->perform();
        CHECK(log.take(shown + " perform_end") == "theater.perform_end(top) top.perform_end");
        CHECK(top->outcome() == Outcome::failure);
    }
    SECTION("deeper down, it fails that act when it starts") {
        scripts["top"].prologues = {a, act("broken", {.prologues = {Handle{}}})};
        top->perform();
        CHECK(log.take(shown) ==
              "top.pre_prologue a.enter top.prologue_complete(a,success) top.prologue_complete(broken,failure)");
    }
}

TEST_CASE_METHOD(BehaviourFixture, "a prologue cycle fails the top act before anything starts, and is named",
                 "[A26][G3]") {
    const auto hen = act("hen");
    const auto egg = act("egg", {.prologues = {hen}});
    scripts["hen"].prologues = {egg};
    const auto top = act("breakfast", {.prologues = {instant("innocent"), egg}});
    top->perform();
    CHECK(log.take(prologue_events + " perform_start") == "breakfast.perform_start theater.perform_start(breakfast)");
    CHECK((top->outcome() == Outcome::failure && !theater->any_ongoing()));
    CHECK_THAT(reports(), Contains("breakfast") && Contains("egg") && Contains("hen") && !Contains("innocent"));
}

TEST_CASE_METHOD(BehaviourFixture, "prologue lists and graphs are limited", "[A22][G3]") {
    Ref<AnyAct> top = instant("0");
    Prologues list;
    for (int i = 0; i < 64; ++i) list.add(top);
    CHECK_THROWS_WITH(list.add(top), Contains("64"));

    for (int i = 1; i < 512; ++i) top = act(std::to_string(i), {.enter = Outcome::success, .prologues = {top}});
    top->perform();
    CHECK(top->outcome() == Outcome::success);
    top = act("one_too_many", {.prologues = {top}});
    top->perform();
    CHECK(log.take("enter").empty());
    CHECK(top->outcome() == Outcome::failure);
    CHECK_THAT(reports(), Contains("one_too_many") && Contains("512"));
}

TEST_CASE_METHOD(BehaviourFixture, "later stages start first and enter last", "[A27]") {
    const auto a = act("a");
    const auto b = act("b");
    const auto c = act("c");
    const auto d = act("d");
    const auto top = act("top", {.prologues = Prologues::in_stages({{}, {a}, {}, {b, c}, {d}, {}})});
    top->perform();
    CHECK(log.take("can_perform enter") ==
          "top.can_perform d.can_perform b.can_perform a.can_perform a.enter c.can_perform");
    CHECK(names_of(top->awaited()) == "d");
    CHECK(names_of(d->awaited()) == "b c");
    a->finish();
    CHECK(log.take("enter") == "b.enter c.enter");
    c->finish();
    CHECK(log.take("enter").empty());
    b->finish();
    d->finish();
    CHECK(log.take("enter") == "d.enter top.enter");
}

TEST_CASE_METHOD(BehaviourFixture, "the members of a sequence run once per perform of its owner", "[A27]") {
    const auto a = instant("a");
    const auto b = instant("b");
    const auto c = instant("c");
    const auto top = instant("top");
    scripts["top"].prologues = Prologues::in_stages({{a}, {b, c}});
    for (int round = 0; round < 2; ++round) {
        top->perform();
        CHECK(log.take("enter prologue_complete") ==
              "a.enter b.prologue_complete(a,success) b.enter top.prologue_complete(b,success) "
              "c.prologue_complete(a,success) c.enter top.prologue_complete(c,success) top.enter");
    }
    b->perform();
    CHECK(log.take("enter") == "b.enter");
}

TEST_CASE_METHOD(BehaviourFixture, "a member's own prologues run alongside earlier stages", "[A27]") {
    const auto a = act("a");
    const auto own = act("own");
    const auto b = act("b", {.prologues = {own}});
    const auto top = act("top", {.prologues = Prologues::in_stages({{a}, {b}})});
    SECTION("both must succeed") {
        top->perform();
        CHECK((a->active() && own->active()));
        log.clear();
        a->finish();
        own->finish();
        CHECK(log.take("exit enter") == "a.exit(success) own.exit(success) b.enter");
    }
    SECTION("a null in any stage fails the owner") {
        scripts["top"].prologues = Prologues::in_stages({{a, Handle{}}, {b}});
        top->perform();
        CHECK(log.take(prologue_events + " enter").empty());
        CHECK(top->outcome() == Outcome::failure);
    }
}

} // namespace
} // namespace steeple::test::prologue_test
