#include "support/behaviour_fixture.hpp"
#include "support/one_of.hpp"

namespace steeple::test::act_lifecycle_test {
namespace {

struct Bare final : Act {};

struct BareTicker final : Act {
    void setup() override { configure(Phase::physics | Phase::tick); }
};

TEST_CASE_METHOD(BehaviourFixture, "an act passes through each status, and its outcome outlasts it", "[A1]") {
    const auto first = act("first");
    const auto a = act("a", {.phases = Phase::tick, .prologues = {first}});
    const auto state = [&] {
        return name_of(a->status()) + (a->ongoing() ? " ongoing" : "") + (a->active() ? " active " : " ") +
               name_of(a->outcome());
    };
    std::vector<std::string> seen;
    for (const char* moment : {"first.enter", "a.enter", "a.tick", "a.exit", "a.perform_end"})
        log.once(moment, [&] { seen.push_back(state()); });
    a->perform();
    first->finish();
    world.tick();
    a->finish(Outcome::failure);
    CHECK(seen == std::vector<std::string>{"prologuing ongoing pending", "entering ongoing active pending",
                                           "ticking ongoing active pending", "exiting ongoing active failure",
                                           "none failure"});
    world.tick();
    CHECK(a->outcome() == Outcome::failure);
    a->perform();
    CHECK(a->outcome() == Outcome::pending);
}

TEST_CASE_METHOD(BehaviourFixture, "init and deinit run their steps in order, once", "[A2]") {
    const auto a = uninitialised("a", {.phases = Phase::tick});
    log.once("a.pre_setup", [&] { log.add("members:" + names_of(theater->acts())); });
    a->init("a", theater);
    CHECK(log.take() == "a.pre_setup members:a a.setup a.post_setup");
    a->init("other", {}, false);
    CHECK(log.take().empty());
    CHECK((a->name() == "a" && a->enabled() && a->theater() == theater));

    a->perform();
    world.tick();
    log.clear();
    log.once("a.post_cleanup", [&] {
        log.add("members:" + names_of(theater->acts()));
        a->perform_deferred();
    });
    a->deinit();
    CHECK(log.take() == "a.pre_exit a.exit(interrupted) a.post_exit theater.perform_end(a) theater.all_perform_end "
                        "a.perform_end a.pre_cleanup a.cleanup a.post_cleanup members:a");
    CHECK(theater->acts().empty());
    CHECK((a->inspect().performs == 0 && a->inspect().ticks == 0));
    a->deinit();
    CHECK(log.take().empty());
    a->init("a", theater);
    CHECK(ticks(1) == "-");
}

TEST_CASE_METHOD(BehaviourFixture, "an act starts without tick flags or reperforming, and may start disabled", "[A2]") {
    const auto bare = theater->add<Bare>("bare");
    CHECK((bare->inspect().phases == 0 && !bare->inspect().reperforms));
    const auto a = uninitialised("a");
    a->init("a", {}, false);
    CHECK(log.take() == "a.pre_setup a.setup a.post_setup");
    CHECK(a->perform() == Refusal::disabled);
}

TEST_CASE_METHOD(BehaviourFixture, "a perform is refused inside init and deinit, but not from post_setup", "[A3]") {
    const auto a = uninitialised("a");
    std::vector<Refusal> answers;
    for (const char* moment :
         {"a.pre_setup", "a.setup", "a.post_setup", "a.exit", "a.pre_cleanup", "a.cleanup", "a.post_cleanup"})
        log.once(moment, [&] { answers.push_back(a->perform()); });
    a->init("a", theater);
    a->deinit();
    constexpr auto no = Refusal::initialising;
    CHECK(answers == std::vector{no, no, Refusal::none, no, no, no, no});
}

TEST_CASE_METHOD(BehaviourFixture, "refusals come in their order and change nothing", "[A3]") {
    const auto a = act("a");
    const auto blocker = act("blocker");
    a->perform();
    scripts["a"].can_perform = false;
    const auto veto = a->add_condition(probe("veto", "F"));
    log.clear();
    CHECK(a->perform() == Refusal::ongoing);
    CHECK(log.take().empty());

    Refusal while_exiting{};
    log.once("a.exit", [&] { while_exiting = a->perform(); });
    a->set_enabled(false);
    CHECK(while_exiting == Refusal::exiting);
    blocker->block(a);
    blocker->perform();
    log.clear();
    CHECK(a->perform() == Refusal::disabled);
    a->set_enabled(true);
    CHECK(a->perform() == Refusal::blocked);
    CHECK(log.take() == "a.enable_changed(on)");
    theater->set_enabled(false);
    CHECK(a->perform() == Refusal::disabled);
    theater->set_enabled(true);
    log.clear();
    CHECK(a->perform() == Refusal::condition);
    CHECK(log.take() == "veto.start");
    veto->destroy();
    const auto before = world.hash();
    CHECK(a->perform() == Refusal::cannot_perform);
    CHECK(log.take() == "a.can_perform");
    CHECK(world.hash() == before);
    CHECK((a->inspect().performs == 1 && a->outcome() == Outcome::interrupted));
}

TEST_CASE_METHOD(BehaviourFixture, "a start counts, announces, resolves, blocks, runs prologues and enters", "[A4]") {
    const auto first = instant("first");
    const auto rival = act("rival");
    const auto a = act("a", {.prologues = {first}});
    a->block(rival);
    a->perform_deferred();
    log.once("a.perform_start", [&] { log.add(name_of(a->status()) + std::to_string(a->inspect().performs)); });
    log.once("a.pre_enter", [&] { log.add(name_of(a->status())); });
    CHECK(a->perform() == Refusal::none);
    CHECK(log.take() ==
          "a.can_perform a.perform_start prologuing1 theater.perform_start(a) a.prologues first.prologues "
          "rival.block_changed(a,on) a.pre_prologue first.can_perform first.perform_start "
          "theater.perform_start(first) first.pre_enter first.enter first.post_enter first.pre_exit "
          "first.exit(success) first.post_exit a.prologue_complete(first,success) a.post_prologue "
          "a.pre_enter entering a.enter a.post_enter theater.perform_end(first) first.perform_end");
    a->finish();
    CHECK(ticks(1) == "-");
}

TEST_CASE_METHOD(BehaviourFixture, "enter decides whether an act ends, ticks or stays entering", "[A5]") {
    SECTION("any other outcome ends it") {
        const auto outcome = ONE_OF(Outcome::success, Outcome::failure, Outcome::interrupted);
        act("a", {.phases = Phase::tick, .enter = outcome})->perform();
        CHECK(log.take("enter post_enter exit") == "a.enter a.post_enter a.exit(" + name_of(outcome) + ")");
    }
    SECTION("it ticks only with flags and a theater") {
        const auto homeless = uninitialised("homeless", {.phases = Phase::tick});
        homeless->init("homeless");
        const auto flagless = act("flagless");
        const auto both = ticking("both");
        for (const auto& each : {homeless, flagless, both}) each->perform();
        CHECK(ticks(2, "tick exit") == "both.tick | both.tick");
        CHECK(homeless->status() == ActStatus::entering);
        CHECK(flagless->status() == ActStatus::entering);
        CHECK(both->status() == ActStatus::ticking);
    }
    SECTION("the default hooks") {
        const auto bare = theater->add<Bare>("bare");
        const auto ticker = theater->add<BareTicker>("ticker");
        bare->perform();
        ticker->perform();
        CHECK(log.take() == "theater.perform_start(bare) theater.perform_end(bare) theater.all_perform_end "
                            "theater.perform_start(ticker)");
        CHECK(ticks(1) == "theater.perform_end(ticker) theater.all_perform_end");
        CHECK((bare->outcome() == Outcome::success && ticker->outcome() == Outcome::success));
        CHECK((ticker->inspect().physics_ticks == 1 && ticker->inspect().ticks == 0));
    }
}

TEST_CASE_METHOD(BehaviourFixture, "an end exits, lifts blocks, tells waiters and only then announces itself", "[A6]") {
    const auto a = act("a");
    const auto rival = act("rival");
    const auto early = act("early", {.enter = Outcome::success, .prologues = {a}});
    const auto second = act("second", {.prologues = {a}});
    const auto late = act("late", {.prologues = {a}});
    a->block(rival);
    a->perform();
    early->perform();
    second->perform();
    log.once("early.enter", [&] { late->perform(); });
    log.once("theater.perform_end", [&] { CHECK(a->status() == ActStatus::exiting); });
    log.clear();
    a->finish();
    CHECK(log.take("pre_exit exit post_exit block_changed enter perform_end") ==
          "a.pre_exit a.exit(success) a.post_exit rival.block_changed(a,off) early.enter early.pre_exit "
          "early.exit(success) early.post_exit theater.perform_end(early) early.perform_end second.enter late.enter "
          "theater.perform_end(a) a.perform_end");
}

TEST_CASE_METHOD(BehaviourFixture, "an act that never entered does not exit, and drops its prologues before its blocks",
                 "[A6]") {
    const auto first = act("first");
    const auto rival = act("rival");
    const auto a = act("a", {.prologues = {first}});
    a->block(rival);
    a->perform();
    log.clear();
    log.once("theater.all_perform_end", [&] { log.add(name_of(a->status())); });
    a->abort();
    CHECK(log.take() == "first.pre_exit first.exit(interrupted) first.post_exit theater.perform_end(first) "
                        "first.perform_end rival.block_changed(a,off) theater.perform_end(a) theater.all_perform_end "
                        "none a.perform_end");
}

TEST_CASE_METHOD(BehaviourFixture, "finish ends only what is under way, and abort drops a deferral too", "[A7]") {
    const auto a = act("a");
    a->finish();
    a->abort();
    CHECK(log.take().empty());
    a->perform();
    log.clear();
    a->finish(Outcome::pending);
    CHECK(log.take().empty());
    log.once("a.exit", [&] { a->finish(Outcome::failure); });
    a->perform_deferred();
    a->finish();
    CHECK(log.take("exit perform_end") == "a.exit(success) theater.perform_end(a) a.perform_end");
    CHECK(a->outcome() == Outcome::success);
    CHECK(ticks(1, "enter") == "a.enter");

    a->perform_deferred();
    a->abort();
    CHECK(log.take("exit") == "a.exit(interrupted)");
    CHECK(ticks(1) == "-");
    a->perform_deferred();
    a->abort();
    CHECK(ticks(1) == "-");
}

TEST_CASE_METHOD(BehaviourFixture, "a reperform ends the act fully and then starts it afresh", "[A8]") {
    const auto a = act("a", {.reperforms = true});
    const auto rival = act("rival");
    const auto waiter = act("waiter", {.prologues = {a}});
    a->block(rival);
    waiter->perform();
    log.clear();
    CHECK(a->perform() == Refusal::none);
    CHECK(log.take("can_perform exit block_changed prologue_complete perform_end perform_start enter") ==
          "a.can_perform a.exit(interrupted) rival.block_changed(a,off) waiter.prologue_complete(a,interrupted) "
          "theater.perform_end(waiter) waiter.perform_end theater.perform_end(a) a.perform_end a.perform_start "
          "theater.perform_start(a) rival.block_changed(a,on) a.enter");
}

TEST_CASE_METHOD(BehaviourFixture, "a retry restarts an act without letting go of its blocks or waiters", "[A9]") {
    const auto a = act("a");
    const auto rival = act("rival");
    const auto waiter = act("waiter", {.prologues = {a}});
    a->block(rival);
    waiter->perform();
    log.clear();
    SECTION("accepted") {
        a->retry();
        CHECK(log.take() == "a.pre_exit a.exit(retry) a.post_exit a.can_perform a.perform_start "
                            "a.pre_enter a.enter a.post_enter");
        CHECK((rival->blocked() && a->inspect().performs == 2 && a->outcome() == Outcome::pending));
        a->finish();
        CHECK(log.take("prologue_complete enter") == "waiter.prologue_complete(a,success) waiter.enter");
    }
    SECTION("refused") {
        scripts["a"].can_perform = false;
        a->finish(Outcome::retry);
        CHECK(log.take("exit can_perform block_changed prologue_complete") ==
              "a.exit(retry) a.can_perform rival.block_changed(a,off) waiter.prologue_complete(a,failure)");
        CHECK((a->outcome() == Outcome::failure && !a->ongoing()));
    }
    SECTION("of an act that is deinitialised as it exits") {
        log.once("a.exit", [&] { a->deinit(); });
        a->retry();
        CHECK(log.take("exit cleanup enter prologue_complete") ==
              "a.exit(retry) a.cleanup waiter.prologue_complete(a,failure)");
        CHECK_FALSE(theater->any_ongoing());
    }
    SECTION("of an idle act") {
        a->abort();
        log.clear();
        a->retry();
        CHECK(log.take("perform_start exit") == "a.perform_start theater.perform_start(a)");
    }
}

TEST_CASE_METHOD(BehaviourFixture, "ending an act from any step of its start skips the rest", "[A10]") {
    const auto [moment, expected] = ONE_FROM(Table<std::string, std::string>{
        {"a.perform_start", ""},
        {"a.prologues", "a.prologues"},
        {"rival.block_changed", "a.prologues"},
        {"a.pre_prologue", "a.prologues first.prologues a.pre_prologue"},
        {"a.post_prologue",
         "a.prologues first.prologues a.pre_prologue first.enter first.post_enter first.exit(success)"},
    });
    const auto a = act("a", {.phases = Phase::tick, .prologues = {instant("first")}});
    const auto rival = act("rival");
    a->block(rival);
    log.once(moment, [&] { a->finish(Outcome::failure); });
    a->perform();
    const std::string seen = log.take("prologues pre_prologue enter post_enter exit");
    CHECK(seen == (moment == "rival.block_changed" ? expected + " first.prologues" : expected));
    CHECK((!a->ongoing() && a->outcome() == Outcome::failure && !rival->blocked()));
}

TEST_CASE_METHOD(BehaviourFixture, "the result of a hook whose perform is over is discarded", "[A10]") {
    const auto a = act("a", {.phases = Phase::tick, .reperforms = true});
    SECTION("pre_enter") {
        log.once("a.pre_enter", [&] { a->abort(); });
        a->perform();
        CHECK(log.take("enter post_enter exit") == "a.exit(interrupted)");
    }
    SECTION("enter") {
        log.once("a.enter", [&] {
            a->perform();
            scripts["a"].enter = Outcome::failure;
        });
        a->perform();
        CHECK(log.take("enter post_enter exit") == "a.enter a.exit(interrupted) a.enter a.post_enter");
        CHECK(ticks(1, "tick") == "a.tick");
    }
    SECTION("pre_tick") {
        a->perform();
        log.once("a.pre_tick", [&] { a->abort(); });
        CHECK(ticks(1, "tick post_tick exit") == "a.exit(interrupted)");
    }
    SECTION("tick") {
        a->perform();
        scripts["a"].tick = Outcome::failure;
        log.once("a.tick", [&] { a->retry(); });
        CHECK(ticks(2, "enter tick post_tick exit") ==
              "a.tick a.exit(retry) a.enter | a.tick a.post_tick a.exit(failure)");
    }
}

TEST_CASE_METHOD(BehaviourFixture, "an act may restart itself 64 times over, and no more", "[A10][G3]") {
    const auto a = act("spinner", {.reperforms = true});
    const int wanted = ONE_OF(64, 1000000);
    int restarts = 0;
    const auto again = [&](const Callback<void>& restart) {
        return [&, restart] {
            if (restarts++ < wanted) restart();
        };
    };
    SECTION("by retrying") {
        log.always("spinner.enter", again([&] { a->retry(); }));
    }
    SECTION("by reperforming") {
        log.always("spinner.enter", again([&] { a->perform(); }));
    }
    SECTION("from perform_end") {
        scripts["spinner"].enter = Outcome::success;
        log.always("spinner.perform_end", again([&] { a->perform(); }));
    }
    a->perform();
    CHECK(a->inspect().performs == 65);
    if (wanted == 64) {
        CHECK(reports().empty());
    } else {
        CHECK_THAT(reports(), Contains("spinner") && Contains("64"));
        CHECK((!a->ongoing() && a->outcome() == Outcome::failure));
    }
}

TEST_CASE_METHOD(BehaviourFixture, "acts count performs and ticks, and know the step that they started in", "[A11]") {
    const auto a = ticking("a", Phase::physics | Phase::late);
    const auto clock = ticking("clock", Phase::physics | Phase::tick | Phase::late);
    const auto b = instant("b");
    theater->set_physics_steps(2);
    a->perform();
    clock->perform();
    ticks(3);
    const steeple_act_info info = a->inspect();
    CHECK(std::array{info.performs, info.physics_ticks, info.ticks, info.late_ticks} ==
          std::array<std::uint64_t, 4>{1, 6, 0, 3});
    CHECK_FALSE(b->did_perform(Phase::physics | Phase::tick | Phase::late));

    std::string seen;
    const auto watch_phase = [&](const std::string& moment, Phase phase, int start_at) {
        log.always(moment, [&, phase, start_at] {
            if (std::ssize(seen) == start_at) b->perform();
            seen += b->did_perform(phase) ? 'y' : 'n';
        });
    };
    SECTION("each physics step is its own") {
        watch_phase("clock.physics_tick", Phase::physics, 0);
        ticks(2);
        CHECK(seen == "ynnn");
    }
    SECTION("tick and late tick share one") {
        watch_phase("clock.tick", Phase::tick, 0);
        watch_phase("clock.late_tick", Phase::late, -1);
        ticks(2);
        CHECK(seen == "yynn");
    }
}

} // namespace
} // namespace steeple::test::act_lifecycle_test
