#include "support/behaviour_fixture.hpp"
#include "support/one_of.hpp"

namespace steeple::test::request_test {
namespace {

struct Cast : BehaviourFixture {
    /// An action that logs its three notifications as `name.suspended`, `name.resumed` and `name.cancelled`.
    static Action noted(const std::string& name, const Plan& plan) {
        return {name, plan, say(name + ".suspended"), say(name + ".resumed"), say(name + ".cancelled")};
    }
    /// "long" logs 1, 2 and 3 in three turns; "short" logs once; "hold" never ends.
    Ref<Actor> actor(const std::string& name, std::vector<Action> actions = {}) {
        actions.push_back({"long", seq(say(name + "1"), yield(), say(name + "2"), yield(), say(name + "3"))});
        actions.push_back({"short", say(name + "!")});
        actions.push_back(noted("hold", wait(1000)));
        return make_actor(world, name, actions);
    }
    static std::string table(const Ref<Actor>& actor) {
        std::string text;
        for (const RequestInfo& each : actor->requests())
            text += (text.empty() ? "" : " ") + std::to_string(each.priority) + ":" + name_of(each.state);
        return text;
    }
    /// Logs what became of the last request that the action sent.
    Plan tell_result() {
        return action("tell_result", [this](Leaf& it) {
            log.add(name_of(static_cast<RequestState>(it.blackboard().get("request.state").number())));
            const double rejection = it.blackboard().get("request.rejection").number();
            if (static_cast<Rejection>(rejection) == Rejection::occupied) log.add("occupied");
        });
    }
};

TEST_CASE_METHOD(Cast, "the highest request is current, and the others suspended or pending", "[R1]") {
    const auto a = actor("a");
    a->request(-5, "long");
    CHECK(ticks(1) == "a1");
    a->request(3, "hold");
    a->request(0, "short");
    CHECK(table(a) == "3:current 0:pending -5:suspended");
    CHECK(a->priority() == 3);
    CHECK(ticks(1) == "-");
}

TEST_CASE_METHOD(Cast, "rejections come in their order, and never queue", "[R2]") {
    const auto a = actor("a");
    a->request(1, "long");
    world.tick();
    a->request(3, "long");
    a->request(2, "short");
    for (const int priority : {1, 2, 3}) CHECK(a->request(priority, "nonsense").rejection() == Rejection::occupied);
    CHECK(a->request(4, "nonsense").rejection() == Rejection::unknown_action);
    a->refuse();
    CHECK(a->request(3, "nonsense").rejection() == Rejection::refusing);
    CHECK(table(a) == "3:current 2:pending 1:suspended");
    CHECK(ticks(5) == "a1 | a2 | a3 a! a2 | a3 | -");
    a->halt();
    a->refuse();
    CHECK(a->request(3, "nonsense").rejection() == Rejection::halted);
    CHECK(a->request(no_priority, "nonsense").rejection() == Rejection::reserved_priority);
}

TEST_CASE_METHOD(Cast, "a ticket follows its request", "[R3]") {
    const auto a = actor("a");
    const Ticket low = a->request(1, "long");
    CHECK(log.take().empty());
    CHECK((low.accepted() && low.state(world) == RequestState::current));
    world.tick();
    const Ticket high = a->request(3, "short");
    const Ticket middle = a->request(2, "hold");
    CHECK(low.state(world) == RequestState::suspended);
    CHECK(middle.state(world) == RequestState::pending);
    world.tick();
    CHECK(high.state(world) == RequestState::completed);
    a->restart();
    CHECK(middle.state(world) == RequestState::cancelled);
    CHECK(a->request(3, "hold").state(world) == RequestState::current);
    CHECK(high.state(world) == RequestState::completed);
    const Ticket rejected = a->request(3, "short");
    CHECK((!rejected.accepted() && rejected.state(world) == RequestState::rejected));
}

TEST_CASE_METHOD(Cast, "a cancelled ticket is forgotten in time, and never reads as completed", "[R3]") {
    const auto a = actor("a");
    const Ticket first = a->request(1, "short");
    for (int later = 0; later < 4096; ++later) {
        a->restart();
        a->request(1, "short");
    }
    CHECK(first.state(world) == RequestState::cancelled);
    a->restart();
    CHECK(first.state(world) == RequestState::forgotten);
}

TEST_CASE_METHOD(Cast, "an action can read its actor, priority and sender", "[R3]") {
    const Plan introduce = action("introduce", [this](Leaf& it) {
        const RequestInfo info = request_of(it).value();
        log.add(info.actor->name() + std::to_string(info.priority) + "<" +
                (info.sender ? info.sender->name() : "none"));
    });
    actor("b", {{"main", request("a", 1, "introduce")}});
    const auto a = actor("a", {{"introduce", introduce}});
    a->request(3, "introduce");
    a->request(2, "introduce", entity);
    CHECK(ticks(1) == "a3<none a2<hero a1<b");
}

TEST_CASE_METHOD(Cast, "a displaced action keeps its position and its variables", "[R4]") {
    const Plan recall = action("recall", [this](Leaf& it) { log.add(it.blackboard().get("word").text()); });
    const auto a = actor("a", {{"main", seq(set("word", "kept"), probe("p", "RRS"), say("one"), say("two"), recall)},
                               {"other", seq(set("word", "other"), recall, yield())}});
    CHECK(ticks(1) == "p.start");
    a->request(1, "other");
    CHECK(log.take() == "p.suspend");
    log.once("one", [&] {
        a->request(1, "short");
        log.add("step-over");
    });
    CHECK(ticks(3) == "other | p.resume p.run | p.run one step-over a! two kept");
}

TEST_CASE_METHOD(Cast, "when an action ends, the highest that remains proceeds", "[R5]") {
    const auto a = actor("a", {{"other", say("other")}});
    a->request(2, "long");
    world.tick();
    a->request(4, "short");
    a->request(3, "other");
    a->request(1, "other");
    CHECK(ticks(1) == "a! other a2");
    CHECK(a->request(4, "short").accepted());
    CHECK(ticks(2) == "a! a3 other | -");
    CHECK((a->idle() && a->priority() == no_priority));
}

TEST_CASE_METHOD(Cast, "actors take one turn each, in the order they were made", "[R6]") {
    const auto later_entity = world.entities().spawn();
    make_actor(world, "a", {{"short", say("a!")}}, later_entity);
    actor("b",
          {{"main", seq(request("a", 1, "short"), request("c", 1, "short"), request(self, 1, "short"), say("b"))}});
    make_actor(world, "c", {{"short", say("c!")}}, entity);
    CHECK(ticks(3) == "b! b c! | a! | -");
}

TEST_CASE_METHOD(Cast, "a higher request to oneself runs before one's next step, in a tree too", "[R4][R6]") {
    const Plan ask = request(self, 1, "short");
    actor("a", {{"main", ONE_OF(sequence(ask, say("next")), fallback(inverter(ask), say("next")),
                                if_then_else(ask, say("next")))}});
    CHECK(ticks(1) == "a! next");
}

TEST_CASE_METHOD(Cast, "a turn ends after 500 steps, and the action goes on in the next", "[R6][G3]") {
    int steps = 0;
    const Plan count = action("count", [&steps] { ++steps; });
    SECTION("in one action") {
        Plan many = seq();
        for (int i = 0; i < 700; ++i) many.add(count);
        actor("a", {{"main", many}});
        world.tick();
        CHECK(steps == 500);
        world.tick();
        CHECK(steps == 700);
    }
    SECTION("across actions that request each other for ever") {
        actor("a", {{"main", seq(count, request(self, -1, "again"))}, {"again", seq(count, request(self, 0, "main"))}});
        actor("b")->request(0, "short");
        CHECK(ticks(1) == "b!");
        CHECK(steps == 250);
    }
}

TEST_CASE_METHOD(Cast, "yield ends the turn, and the action goes on after it", "[R7]") {
    const auto a = actor("a", {{"main", seq(say("x"), yield(), yield(), say("y"), yield())}});
    a->request(-1, "short");
    CHECK(ticks(4) == "x | - | y | a!");
}

TEST_CASE_METHOD(Cast, "await_start waits until its request has been current", "[R8]") {
    actor("a", {{"main", seq(await_start("b", 1, "short"), tell_result())}});
    const auto b = actor("b");
    SECTION("at once, before its first step") { CHECK(ticks(1) == "current b!"); }
    SECTION("behind another") {
        b->request(2, "long");
        CHECK(ticks(4) == "b1 | b2 | b3 b! | completed");
    }
    SECTION("even if it was displaced again before it began") {
        b->request(2, "hold");
        world.tick();
        b->rollback(1);
        b->request(2, "hold");
        CHECK(ticks(1) == "pending");
    }
    SECTION("or until it is cancelled") {
        b->request(2, "hold");
        world.tick();
        b->halt();
        CHECK(ticks(1) == "cancelled");
    }
    SECTION("and not at all if it is rejected") {
        b->request(1, "hold");
        CHECK(ticks(1) == "rejected occupied");
    }
}

TEST_CASE_METHOD(Cast, "await_completion waits for its own ticket", "[R8]") {
    const Plan verdict = if_then_else(was_granted(), say("granted"), say("denied"));
    actor("a", {{"main", seq(await_completion("b", 1, "long"), tell_result(), verdict)}});
    const auto b = actor("b");
    SECTION("completed, though its priority is taken again") {
        CHECK(ticks(3) == "b1 | b2 | b3");
        b->request(1, "hold");
        CHECK(ticks(1) == "completed granted");
    }
    SECTION("cancelled") {
        world.tick();
        b->halt();
        CHECK(ticks(1) == "cancelled denied");
    }
    SECTION("rejected") {
        b->request(1, "hold");
        CHECK(ticks(1) == "rejected occupied denied");
    }
}

TEST_CASE_METHOD(Cast, "join waits until an actor is idle or no longer above a priority", "[R9]") {
    const auto b = actor("b");
    actor("a", {{"main", seq(join(2, "b"), say("joined"))}});
    SECTION("idle") { CHECK(ticks(1) == "joined"); }
    SECTION("at the priority") {
        b->request(2, "long");
        b->request(3, "long");
        CHECK(ticks(3) == "b1 | b2 | b3 b1 joined");
        CHECK(table(b) == "2:current");
    }
}

TEST_CASE_METHOD(Cast, "a wait is checked only while its action is current, and never resends", "[R10]") {
    const auto a = actor("a", {{"main", seq(await_completion("b", 1, "long"), tell_result())}});
    const auto b = actor("b");
    CHECK(ticks(1) == "b1");
    SECTION("interrupted") {
        a->request(1, "hold");
        CHECK(ticks(3) == "b2 | b3 | -");
        a->rollback(0);
        CHECK(ticks(2) == "completed | -");
    }
    SECTION("on an actor that is destroyed") {
        const Ticket other = b->request(0, "short");
        b->destroy();
        CHECK(other.state(world) == RequestState::cancelled);
        CHECK(ticks(1) == "cancelled");
    }
}

TEST_CASE_METHOD(Cast, "waiting on one's own actor is an error that halts it", "[R10][G3]") {
    const Plan waiting =
        ONE_OF(await_start(self, 1, "short"), await_completion("narcissus", 1, "short"), join(-1, self));
    const auto a = actor("narcissus", {{"main", seq(say("before"), waiting, say("after"))}});
    CHECK(ticks(2) == "before | -");
    CHECK_THAT(reports(), Contains("narcissus") && Contains("main"));
    CHECK(a->request(5, "short").rejection() == Rejection::halted);
}

TEST_CASE_METHOD(Cast, "rollback ends the current action and cancels those above a priority", "[R11]") {
    const auto a = actor("a", {noted("p1", wait(9)),
                               noted("p2", wait(9)),
                               noted("p3", wait(9)),
                               noted("p4", wait(9)),
                               {"escape", seq(say("before"), rollback(1), say("after"))}});
    for (const int priority : {1, 2, 3}) {
        a->request(priority, "p" + std::to_string(priority));
        world.tick();
    }
    SECTION("from inside") {
        a->request(5, "escape");
        a->request(4, "p4");
        CHECK(ticks(1) == "before p3.cancelled p2.cancelled p1.resumed");
        CHECK(table(a) == "1:current");
    }
    SECTION("from outside, even when the current one is not above it") {
        log.clear();
        a->rollback(7);
        CHECK(log.take() == "p2.resumed");
        CHECK(table(a) == "2:current 1:suspended");
    }
}

TEST_CASE_METHOD(Cast, "halt cancels everything and rejects requests until a restart", "[R12]") {
    const auto a = actor("a", {noted("main", probe("p", "R"))});
    world.tick();
    a->request(1, "hold");
    world.tick();
    const Ticket pending = a->request(-1, "hold");
    log.clear();
    a->halt();
    CHECK(log.take() == "hold.cancelled p.halt main.cancelled");
    CHECK(pending.state(world) == RequestState::cancelled);
    a->comply();
    CHECK(a->request(1, "short").rejection() == Rejection::halted);
    a->restart();
    CHECK(ticks(1) == "-");
    CHECK(a->request(1, "long").accepted());
    a->restart();
    CHECK(a->idle());
}

TEST_CASE_METHOD(Cast, "refusing lasts until comply, restart or idleness", "[R13]") {
    const auto a = actor("a");
    a->request(2, "long");
    a->request(1, "long");
    a->refuse();
    CHECK(ticks(3) == "a1 | a2 | a3 a1");
    CHECK(a->request(3, "short").rejection() == Rejection::refusing);
    SECTION("comply") { a->comply(); }
    SECTION("restart") { a->restart(); }
    SECTION("idleness") { CHECK(ticks(2) == "a2 | a3"); }
    CHECK(a->request(3, "short").accepted());
}

TEST_CASE_METHOD(Cast, "a new actor requests init and main, where it has them", "[R14]") {
    const auto a = actor("a", {{"main", say("main")}, {"init", say("init")}});
    CHECK(table(a) == "2147483647:current 0:pending");
    CHECK(ticks(2) == "init main | -");
    const auto b = actor("b");
    CHECK((b->idle() && b->history().empty()));
}

TEST_CASE_METHOD(Cast, "changes of the current request are announced, and begun actions are notified", "[R15]") {
    const auto a =
        actor("a", {noted("work", seq(say("x"), yield(), say("y"))),
                    {.name = "timid", .plan = seq(yield(), say("on")), .on_resume = probe("gives_up", "F")}});
    watch(a);
    SECTION("suspend and resume") {
        a->request(1, "work");
        CHECK(log.take() == "a.priority_changed(idle>1)");
        world.tick();
        log.clear();
        a->request(2, "short");
        CHECK(log.take() == "work.suspended a.priority_changed(1>2)");
        CHECK(ticks(1) == "a! a.priority_changed(2>1) work.resumed y a.priority_changed(1>idle)");
    }
    SECTION("one that has not begun gets no notification") {
        a->request(1, "work");
        a->request(0, "hold");
        a->request(2, "short");
        a->halt();
        CHECK(log.take() == "a.priority_changed(idle>1) a.priority_changed(1>2) a.priority_changed(2>idle)");
    }
    SECTION("a resume handler may end its action") {
        a->request(1, "timid");
        world.tick();
        a->request(2, "short");
        CHECK(ticks(1) == "a! a.priority_changed(2>1) gives_up.start a.priority_changed(1>idle)");
    }
}

TEST_CASE_METHOD(Cast, "inspection lists requests and a bounded history, and changes nothing", "[R16]") {
    const auto b = actor("b");
    const auto a = actor("a", {{"ask", seq(say("x"), await_completion(b, 1, "hold").named("asking"))},
                               {"later", seq(say("y").named("opening"), say("z"))}});
    a->request(5, "ask", entity);
    ticks(2);
    a->request(2, "later");
    a->request(2, "short");
    const auto before = world.hash();

    const auto requests = a->requests();
    REQUIRE(requests.size() == 2);
    CHECK((requests[0].priority == 5 && requests[0].action == "ask" && requests[0].state == RequestState::current));
    CHECK((requests[0].sender == entity && requests[0].awaited == b));
    CHECK(requests[0].position->name() == "asking");
    CHECK((requests[1].action == "later" && !requests[1].sender && !requests[1].awaited));
    CHECK(requests[1].position->name() == "opening");
    const Transition last = a->history().back();
    CHECK((last.tick == 2 && last.priority == 2 && last.action == "short"));
    CHECK((last.state == RequestState::rejected && last.rejection == Rejection::occupied));
    CHECK((a->history().front().tick == 0 && a->history().front().action == "ask"));
    CHECK_THAT(a->describe(), Contains("ask") && Contains("current") && Contains("hero") && Contains("asking") &&
                                  Contains("pending") && Contains("occupied"));
    CHECK(world.hash() == before);

    for (int priority = 10; priority < 50; ++priority) a->request(priority, "nonsense");
    CHECK(a->history().size() == 32);
    CHECK((a->history().front().priority == 18 && a->history().back().priority == 49));
}

} // namespace
} // namespace steeple::test::request_test
