#include "support/behaviour_fixture.hpp"
#include "support/one_of.hpp"

namespace steeple::test::theater_test {
namespace {

TEST_CASE_METHOD(BehaviourFixture, "a frame runs physics steps, then tick, then late tick", "[A12]") {
    const auto a = ticking("a", Phase::physics | Phase::tick | Phase::late);
    a->perform();
    CHECK(ticks(1) == "a.pre_physics_tick a.physics_tick a.post_physics_tick a.pre_tick a.tick a.post_tick "
                      "a.pre_late_tick a.late_tick a.post_late_tick");
    const std::string hooks = "physics_tick tick late_tick";
    CHECK_THROWS_WITH(theater->set_physics_steps(65), Contains("64"));
    theater->set_physics_steps(0);
    CHECK(ticks(1, hooks) == "a.tick a.late_tick");
    theater->set_physics_steps(2);
    CHECK(ticks(1, hooks) == "a.physics_tick a.physics_tick a.tick a.late_tick");

    log.once("a.pre_physics_tick", [&] { CHECK(a->inspect().physics_ticks == 4); });
    scripts["a"].tick = Outcome::failure;
    CHECK(ticks(1, hooks + " post_physics_tick exit") == "a.physics_tick a.post_physics_tick a.exit(failure)");
}

TEST_CASE_METHOD(BehaviourFixture, "a pass visits acts in the order they began ticking", "[A12]") {
    const auto a = ticking("a");
    const auto b = ticking("b", Phase::tick | Phase::late);
    const auto c = ticking("c");
    const auto d = ticking("d", Phase::tick | Phase::late);
    for (const auto& each : {c, a, b}) each->perform();
    CHECK(ticks(1, "tick") == "c.tick a.tick b.tick");
    SECTION("one that ends during it is skipped") {
        log.once("c.tick", [&] { a->abort(); });
        CHECK(ticks(1, "tick") == "c.tick b.tick");
    }
    SECTION("one that starts during it waits for that phase's next pass") {
        log.once("c.tick", [&] { d->perform(); });
        CHECK(ticks(2, "tick late_tick") == "c.tick a.tick b.tick b.late_tick d.late_tick | "
                                            "c.tick a.tick b.tick d.tick b.late_tick d.late_tick");
    }
    SECTION("so does one that restarts, and it goes last") {
        log.once("c.tick", [&] { a->retry(); });
        CHECK(ticks(2, "tick") == "c.tick b.tick | c.tick b.tick a.tick");
    }
}

TEST_CASE_METHOD(BehaviourFixture, "a deferred perform is attempted once, after its phase's ticks", "[A13]") {
    const auto a = instant("a");
    const auto b = instant("b");
    const auto c = instant("c");
    ticking("clock", Phase::physics | Phase::tick | Phase::late)->perform();
    const std::string shown = "physics_tick late_tick enter";
    SECTION("it needs a theater and a phase") {
        const auto homeless = uninitialised("homeless");
        homeless->init("homeless");
        CHECK_FALSE(homeless->perform_deferred());
        CHECK_FALSE(a->perform_deferred(Phase::none));
        CHECK(ticks(1, "enter") == "-");
    }
    SECTION("entries run in order, and repeats merge") {
        CHECK(c->perform_deferred(Phase::late));
        b->perform_deferred(Phase::late);
        a->perform_deferred();
        b->perform_deferred();
        CHECK(ticks(1, shown) == "clock.physics_tick b.enter a.enter clock.late_tick c.enter");
        CHECK(ticks(1, "enter") == "-");
    }
    SECTION("a refused one is spent") {
        scripts["a"].can_perform = false;
        a->perform_deferred();
        CHECK(ticks(2, "can_perform") == "a.can_perform | -");
    }
    SECTION("one made by a tick hook runs after that pass") {
        log.once("clock.physics_tick", [&] { a->perform_deferred(); });
        CHECK(ticks(1, shown) == "clock.physics_tick a.enter clock.late_tick");
    }
    SECTION("one made during the attempts waits, and one dropped during them does not run") {
        a->perform_deferred();
        b->perform_deferred();
        log.once("a.enter", [&] {
            c->perform_deferred();
            b->abort();
            a->perform_deferred();
        });
        CHECK(ticks(3, "enter") == "a.enter | c.enter a.enter | -");
    }
    SECTION("one dropped and made again during the attempts waits too") {
        a->perform_deferred();
        b->perform_deferred();
        log.once("a.enter", [&] {
            b->abort();
            b->perform_deferred();
        });
        CHECK(ticks(2, "enter") == "a.enter | b.enter");
    }
}

TEST_CASE_METHOD(BehaviourFixture, "a theater announces each act, and the moment when none is left", "[A14]") {
    const auto a = act("a");
    const auto b = act("b");
    CHECK(names_of(theater->acts()) == "a b");
    CHECK_FALSE(theater->any_ongoing());
    b->perform();
    a->perform();
    b->finish();
    CHECK(theater->any_ongoing());
    a->finish();
    CHECK_FALSE(theater->any_ongoing());
    CHECK(log.take("perform_start perform_end all_perform_end") ==
          "b.perform_start theater.perform_start(b) a.perform_start theater.perform_start(a) theater.perform_end(b) "
          "b.perform_end theater.perform_end(a) theater.all_perform_end a.perform_end");
}

TEST_CASE_METHOD(BehaviourFixture, "a theater counts an act that joins it while ongoing", "[A14]") {
    const auto early = uninitialised("early");
    early->perform();
    early->init("early", theater);
    CHECK(theater->any_ongoing());
    early->finish();
    CHECK(log.take("perform_end all_perform_end") ==
          "theater.perform_end(early) theater.all_perform_end early.perform_end");
}

TEST_CASE_METHOD(BehaviourFixture, "abort_all goes in joining order, once", "[A14]") {
    const auto a = act("a");
    const auto b = act("b");
    const auto c = act("c");
    const auto newcomer = uninitialised("newcomer");
    for (const auto& each : {c, b, a}) each->perform();
    SECTION("a nested call does nothing") {
        log.once("a.exit", [&] {
            theater->abort_all();
            log.add("nested.exit");
        });
        theater->abort_all();
        CHECK(log.take("exit") == "a.exit(interrupted) nested.exit b.exit(interrupted) c.exit(interrupted)");
    }
    SECTION("membership changes apply afterwards") {
        log.once("b.exit", [&] {
            a->deinit();
            newcomer->init("newcomer", theater);
            newcomer->perform();
        });
        theater->abort_all();
        CHECK(log.take("exit") == "a.exit(interrupted) b.exit(interrupted) c.exit(interrupted)");
        CHECK(names_of(theater->acts()) == "b c newcomer");
        CHECK(newcomer->ongoing());
    }
}

TEST_CASE_METHOD(BehaviourFixture, "disabling a theater aborts its acts and leaves their flags", "[A15][A16]") {
    const auto a = ticking("a");
    const auto b = act("b");
    a->perform();
    b->perform_deferred();
    log.once("a.exit", [&] { CHECK(b->perform() == Refusal::disabled); });
    theater->set_enabled(false);
    CHECK(log.take("exit enable_changed") == "a.exit(interrupted) theater.enable_changed(off)");
    CHECK((a->enabled() && b->enabled()));
    theater->set_enabled(false);
    CHECK(log.take().empty());
    theater->set_enabled(true);
    theater->set_enabled(true);
    CHECK(log.take() == "theater.enable_changed(on)");
    CHECK(ticks(1) == "-");
}

TEST_CASE_METHOD(BehaviourFixture, "disabling an act sets its flag, ends it and then says so", "[A16]") {
    const auto a = act("a");
    const auto blocker = act("blocker");
    const std::string shown = "exit enable_changed block_changed";
    a->perform();
    a->set_enabled(true);
    log.once("a.perform_end", [&] { CHECK(a->perform() == Refusal::disabled); });
    a->set_enabled(false);
    a->set_enabled(false);
    CHECK(log.take(shown) == "a.exit(interrupted) a.enable_changed(off)");
    CHECK_FALSE(a->blocked());

    blocker->block(a);
    blocker->perform();
    a->set_enabled(true);
    CHECK(a->blocked());
    a->set_enabled(false);
    blocker->finish();
    CHECK(log.take(shown) == "a.block_changed(blocker,on) a.enable_changed(on) a.enable_changed(off) "
                             "blocker.exit(success) a.block_changed(blocker,off)");
    CHECK_FALSE(a->enabled());
}

TEST_CASE_METHOD(BehaviourFixture, "blocks apply in list order, before prologues run", "[A17]") {
    const auto x = act("x");
    const auto y = act("y");
    const auto a = act("a", {.prologues = {instant("first")}});
    a->block(y);
    a->block(a);
    a->block(x, BlockType::interrupt);
    CHECK(log.take().empty());
    a->perform();
    CHECK(log.take("block_changed enter") == "y.block_changed(a,on) x.block_changed(a,interrupt) first.enter a.enter");
    CHECK((y->blocked() && !a->blocked() && a->ongoing()));
}

TEST_CASE_METHOD(BehaviourFixture, "a persistent block is recorded first and lasts while any blocker does", "[A18]") {
    const auto target = act("target");
    const auto a = act("a");
    const auto b = act("b");
    a->block(target);
    b->block(target);
    target->perform();
    log.clear();
    const std::string shown = "enter exit block_changed";
    log.once("target.perform_end", [&] { CHECK(target->perform() == Refusal::blocked); });
    a->perform();
    CHECK(log.take(shown) == "target.exit(interrupted) target.block_changed(a,on) a.enter");
    a->block(target);
    b->perform();
    CHECK(log.take(shown) == "target.block_changed(b,on) b.enter");
    CHECK(names_of(target->blockers()) == "a b");
    a->finish();
    CHECK(target->blocked());
    log.once("target.block_changed", [&] { CHECK_FALSE(target->blocked()); });
    b->finish();
    CHECK(log.take(shown) == "a.exit(success) target.block_changed(a,off) b.exit(success) target.block_changed(b,off)");
    CHECK(ticks(1) == "-");
}

TEST_CASE_METHOD(BehaviourFixture, "an interrupt ends its target and leaves nothing behind", "[A19]") {
    const auto busy = act("busy");
    const auto idle = act("idle");
    const auto a = act("a");
    a->block(busy, BlockType::interrupt);
    a->block(idle, BlockType::interrupt);
    busy->perform();
    a->perform();
    CHECK(log.take("exit block_changed") ==
          "busy.exit(interrupted) busy.block_changed(a,interrupt) idle.block_changed(a,interrupt)");
    CHECK(busy->perform() == Refusal::none);
    a->finish();
    CHECK(log.take("exit block_changed") == "a.exit(success)");
}

TEST_CASE_METHOD(BehaviourFixture, "changes to an ongoing act's block list apply at once", "[A20]") {
    const auto target = act("target");
    const auto a = act("a");
    const std::string shown = "exit block_changed";
    target->perform();
    a->perform();
    a->block(target);
    CHECK(log.take(shown) == "target.exit(interrupted) target.block_changed(a,on)");
    SECTION("removing") { a->unblock(target); }
    SECTION("changing to interrupt") { a->block(target, BlockType::interrupt); }
    CHECK_THAT(log.take(shown), Catch::StartsWith("target.block_changed(a,off)"));
    CHECK(target->perform() == Refusal::none);
    a->finish();
    CHECK(log.take(shown) == "a.exit(success)");
}

TEST_CASE_METHOD(BehaviourFixture, "a blocked act blocks nobody", "[A20]") {
    const auto a = act("a");
    const auto b = act("b");
    const auto c = act("c");
    a->block(b);
    b->block(c);
    b->perform();
    log.clear();
    a->perform();
    CHECK(log.take("exit block_changed") == "b.exit(interrupted) c.block_changed(b,off) b.block_changed(a,on)");
    CHECK(c->perform() == Refusal::none);
}

TEST_CASE_METHOD(BehaviourFixture, "blocks within a chain are skipped for as long as its top act lasts", "[A21]") {
    const auto deep = act("deep");
    const auto left = act("left", {.prologues = {deep}});
    const auto right = act("right");
    const auto top = act("top", {.prologues = {left, right}});
    top->block(deep);
    deep->block(top);
    right->block(left, BlockType::interrupt);
    left->block(right);
    top->perform();
    for (const auto& each : {deep, left, right}) each->finish();
    CHECK(log.take("enter block_changed") == "deep.enter right.enter left.enter top.enter");

    CHECK(deep->perform() == Refusal::none);
    CHECK(top->ongoing());
    top->finish();
    CHECK(log.take("block_changed").empty());
    CHECK(top->blockers().empty());
    deep->finish();
    deep->perform();
    CHECK(log.take("block_changed") == "top.block_changed(deep,on)");
}

TEST_CASE_METHOD(BehaviourFixture, "two top acts that share a prologue can block each other", "[A21]") {
    const auto shared = act("shared");
    const auto a = act("a", {.prologues = {shared}});
    const auto b = act("b", {.prologues = {shared}});
    b->block(a);
    a->perform();
    log.clear();
    b->perform();
    CHECK(log.take("exit block_changed enter") == "shared.exit(interrupted) a.block_changed(b,on) shared.enter");
    CHECK((a->outcome() == Outcome::interrupted && b->status() == ActStatus::prologuing));
}

TEST_CASE_METHOD(BehaviourFixture, "an act that is destroyed on its way out still exits and cleans up, once",
                 "[A2][A10]") {
    const auto a = act("a");
    a->perform();
    log.once(ONE_OF("a.pre_exit", "a.exit", "a.post_exit", "a.pre_cleanup", "a.cleanup"), [&] { a->destroy(); });
    SECTION("while it ends") {
        a->abort();
        a->destroy();
    }
    SECTION("while it is deinitialised") { a->deinit(); }
    CHECK(log.take("exit cleanup") == "a.exit(interrupted) a.cleanup");
    CHECK((!a && theater->acts().empty()));
}

TEST_CASE_METHOD(BehaviourFixture, "destroying an act ends it, lifts its blocks and tells its waiters", "[A2][A10]") {
    const auto a = ticking("a");
    const auto rival = act("rival");
    const auto waiter = act("waiter", {.prologues = {a}});
    a->block(rival);
    waiter->perform();
    log.once("a.tick", [&] { a->destroy(); });
    CHECK(
        ticks(2, "tick exit cleanup block_changed prologue_complete") ==
        "a.tick a.exit(interrupted) rival.block_changed(a,off) waiter.prologue_complete(a,interrupted) a.cleanup | -");
    CHECK(names_of(theater->acts()) == "rival waiter");
    CHECK_FALSE(theater->any_ongoing());
}

} // namespace
} // namespace steeple::test::theater_test
