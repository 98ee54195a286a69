#include "support/climbing.hpp"
#include "support/files.hpp"
#include "support/linked_mods.hpp"
#include "support/one_of.hpp"

#include <catch2/catch.hpp>

#include <random>

namespace steeple::test::timeline_test {
using Catch::Contains;

namespace {

class HeldRight : public InputBehaviour {
public:
    static constexpr auto kind = "test.held_right";
    void update(float /*step*/) override { world().player()->get<InputComponent>()->press({.right = true}); }
};

class Speaker : public OutputBehaviour {
public:
    static constexpr auto kind = "test.speaker";
    explicit Speaker(int* ticks_heard) : ticks_heard_{ticks_heard} {}
    void update(float /*step*/) override { ++*ticks_heard_; }

private:
    int* ticks_heard_;
};

} // namespace

TEST_CASE("a seek gives the state that the tick had") {
    Session session{tower(), {.world = {.mods = {lift_mod()}}}};
    std::vector<std::uint64_t> hashes{session.world().hash()};
    for (int tick = 1; tick <= 1500; ++tick) {
        climb_to(session, tick);
        hashes.push_back(session.world().hash());
    }
    REQUIRE(session.world().player()->progress().jumps > 5);
    std::mt19937 random{7};
    for (int round = 0; round < 200; ++round) {
        const auto tick = random() % hashes.size();
        session.seek(static_cast<std::int64_t>(tick));
        REQUIRE(session.world().hash() == hashes[tick]);
    }
    session.seek(-5);
    CHECK(session.world().hash() == hashes.front());
    session.seek(9999);
    CHECK(session.world().hash() == hashes.back());
}

TEST_CASE("playing on after a rewind replaces the future") {
    Session session{tower()};
    climb_to(session, 500);
    CHECK_FALSE(session.marks().any());
    session.rewind(300);
    CHECK(session.last_tick() == 500);
    CHECK(session.marks() == Marks{.practised = true});

    World expected{tower()};
    climb_to(expected, 200);
    for (int tick = 0; tick < 250; ++tick) {
        session.frame({.left = true});
        expected.tick({.left = true});
    }
    CHECK(session.last_tick() == 450);
    session.seek(0);
    session.seek(450);
    CHECK(session.world().hash() == expected.hash());
}

TEST_CASE("devices are recorded, and neither they nor sound reach ticks that are run again") {
    const TempFolder folder;
    Session session{tower()};
    climb_to(session, 100);
    int heard = 0;
    session.world().local().player()->add<HeldRight>();
    session.world().local().player()->add<Speaker>(&heard);
    World expected{tower()};
    climb_to(expected, 100);
    for (int tick = 0; tick < 100; ++tick) {
        session.frame();
        expected.tick({.right = true});
    }
    session.seek(100);
    CHECK(session.world().hash() == hash_at(100));
    session.seek(200);
    CHECK(session.world().hash() == expected.hash());
    CHECK(heard == 100);

    const auto generation = session.world_generation();
    session.play(write_file(folder / "left.tas", "50,L\n"));
    CHECK(session.world_generation() > generation);
    session.world().local().player()->add<HeldRight>();
    World left{tower()};
    while (session.tick()) left.tick({.left = true});
    CHECK(session.world().hash() == left.hash());

    session.stop_playing();
    CHECK(session.world().hash() == expected.hash());
    session.frame();
    CHECK(session.world().last_input() == Buttons{});
    session.seek(100);
    CHECK(session.world().hash() == hash_at(100));
}

TEST_CASE("a slot brings back its state and its past") {
    Session session{tower()};
    climb_to(session, 400);
    session.save_slot(3);
    CHECK_FALSE(session.marks().any());
    CHECK_FALSE(session.load_slot(4));
    CHECK_THROWS_WITH(session.save_slot(10), Contains("no slot 10"));
    session.seek(50);
    for (int tick = 0; tick < 500; ++tick) session.frame({.right = true});

    CHECK(session.slot_tick(3) == 400);
    REQUIRE(session.load_slot(3));
    CHECK(session.world().hash() == hash_at(400));
    session.seek(250);
    CHECK(session.world().hash() == hash_at(250));
}

TEST_CASE("going to a screen leaves the player standing on it") {
    Session session{tower()};
    const int screen = ONE_OF(0, 1, 2);
    REQUIRE(session.go_to_screen(screen));
    for (int tick = 0; tick < 120; ++tick) session.frame();
    CHECK(session.world().player()->body().screen == screen);
    CHECK(session.world().player()->body().grounded);
    CHECK(session.marks().practised);
    CHECK_FALSE(session.go_to_screen(3));
    CHECK_THAT(messages_of(session), Contains("no screen 4"));
}

TEST_CASE("a screen with nothing to stand on is refused") {
    Level level = *tower();
    std::fill_n(level.tiles.begin(), screen_columns * (screen_rows + 1), MapTile{});
    Session session{level};
    CHECK_FALSE(session.go_to_screen(2));
    CHECK_THAT(messages_of(session), Contains("Screen 3 has no place to stand"));
    CHECK_FALSE(session.marks().any());
}

TEST_CASE("edits mark the run and survive seeks") {
    Session session{tower()};
    climb_to(session, 120);
    CHECK_THROWS_AS(session.set_tunable("gravty", 1), Error);
    CHECK_THROWS_AS(session.enable_step("nothing", false), Error);
    CHECK_FALSE(session.marks().any());
    session.set_tunable("gravity", 0.2F);
    climb_to(session, 300);
    session.enable_step("apply_gravity", false);
    climb_to(session, 330);
    const std::uint64_t hash = session.world().hash();
    CHECK(session.marks().rule_modded);

    session.seek(119);
    CHECK(session.world().hash() == hash_at(119));
    session.seek(120);
    CHECK(session.world().tunables().get("gravity") == 0.2F);
    session.seek(330);
    CHECK(session.world().hash() == hash);
    CHECK_FALSE(session.world().player()->get<BodyComp>()->find("apply_gravity")->enabled());
}

TEST_CASE("rule mods and settings mark a run, and observers and block mods do not") {
    const auto marks_with = [](const WorldOptions& options) { return Session{tower(), {.world = options}}.marks(); };
    CHECK(marks_with({.mods = {lift_mod()}}) == Marks{.rule_modded = true});
    CHECK(marks_with({.tunables = {{"gravity", 0.2F}}}) == Marks{.rule_modded = true});
    CHECK(marks_with({.mods = {watcher_mod(), block_mod()}}) == Marks{});

    Session session{tower()};
    session.set_paused(true);
    session.frame();
    CHECK(session.world().ticks() == 0);
    session.tick();
    CHECK(session.marks() == Marks{.assisted = true});
    session.new_run();
    CHECK(session.marks() == Marks{});
}

TEST_CASE("an observer cannot write the simulation") {
    Session session{tower(), {.world = {.mods = {vandal_mod(), watcher_mod()}}}};
    climb_to(session, 600);
    CHECK(session.world().hash() == hash_at(600));
    CHECK_THAT(messages_of(session), Contains("Mod 'vandal' failed") && Contains("observer"));
    CHECK_FALSE(session.marks().any());
}

TEST_CASE("a mod that fails is switched off with its dependants, and its last tick is undone") {
    const TempFolder folder;
    const WorldOptions options{.mods = {bomb_mod(), bomb_fan_mod(), lift_mod()}, .tunables = {{"bomb.size", 2.0F}}};
    Session session{tower(), {.world = options, .data = folder.path()}};
    const auto generation = session.world_generation();
    climb_to(session, 400);
    CHECK_THAT(messages_of(session), Contains("Mod 'bomb' failed on tick 200") && Contains("bomb.fuse") &&
                                         Contains("bang") && Contains("Mod 'bomb_fan' needs 'bomb'"));
    CHECK(session.world_generation() > generation);
    REQUIRE(session.world().mods().size() == 1);
    CHECK(session.first_tick() == 199);

    World expected{tower(), {.mods = {lift_mod()}}};
    climb_to(expected, 400);
    CHECK(session.world().player()->body().position == expected.player()->body().position);
    const std::uint64_t hash = session.world().hash();

    REQUIRE(session.flush());
    Session viewer{tower(), {.world = {.mods = options.mods}}};
    viewer.play(session.replay_path());
    if (ONE_OF(true, false))
        viewer.seek(400);
    else
        while (viewer.tick()) {
        }
    CHECK_THAT(messages_of(viewer), Contains("Mod 'bomb' failed on tick 200"));
    CHECK(viewer.world().hash() == hash);
    CHECK_FALSE(viewer.desync());

    session.new_run();
    CHECK(session.world().mods().size() == 1);
}

TEST_CASE("a mod that also fails when its good ticks are run again is switched off from the keyframe") {
    Session session{tower(), {.world = {.mods = {rot_mod()}}}};
    climb_to(session, 300);
    CHECK_THAT(messages_of(session), Contains("Mod 'rot' failed on tick 150"));
    CHECK(session.first_tick() == 120);
    CHECK(session.world().hash() == hash_at(300));
}

TEST_CASE("a mod that spoils the body outside its steps is named, and that is undone") {
    using Limits = std::numeric_limits<float>;
    const auto deed = ONE_FROM(std::initializer_list<void (*)(Body&)>{
        [](Body& body) { body.position.x = Limits::quiet_NaN(); },
        [](Body& body) { body.velocity.y = -Limits::infinity(); },
        [](Body& body) { body.position.y = body.velocity.y = -Limits::max(); }, // which overflows in a stock step
    });
    const TempFolder folder;
    {
        Session session{tower(),
                        {{{block_mod(), poison_mod(deed, ONE_OF(false, true)), watcher_mod()}}, folder.path()}};
        climb_to(session, 300);
        CHECK_THAT(messages_of(session), Contains("Mod 'poison' failed on tick 15") && Contains("not finite"));
        CHECK(session.world().mods().size() == 2);
    }
    World expected{tower()};
    climb_to(expected, 300);
    CHECK(Session{tower(), {.data = folder.path()}}.world().player()->position() == expected.player()->position());
}

TEST_CASE("practice happens in a copy, and the live run waits unmarked") {
    const TempFolder folder;
    {
        Session session{tower(), {.data = folder.path()}};
        climb_to(session, 400);
        session.practise();
        session.seek(100);
        session.save_slot(1);
        session.go_to_screen(2);
        session.set_tunable("gravity", 0.1F);
        climb_to(session, 600);
        CHECK((session.practising() && session.marks().practised));
        if (ONE_OF(true, false)) {
            session.stop_playing();
            CHECK((!session.practising() && session.world().hash() == hash_at(400) && session.slot_tick(1) == 100));
        }
    }
    const Session session{tower(), {.data = folder.path()}};
    CHECK(session.world().hash() == hash_at(400));
    CHECK(session.marks() == Marks{});
    CHECK(load_inputs(session.replay_path()).ticks() == 400);
}

TEST_CASE("a fault of the program's own is thrown, and its tick is undone") {
    Session session{tower()};
    session.world().player()->get<BodyComp>()->append("broken", [](BehaviourContext& context) {
        if (context.buttons().down) throw Error{"down"};
    });
    for (int tick = 0; tick < 130; ++tick) session.frame();
    const std::uint64_t hash = session.world().hash();
    CHECK_THROWS_AS(session.frame({.down = true}), Fault);
    CHECK(session.world().hash() == hash);
    CHECK(session.last_tick() == 130);
}

TEST_CASE("the account of a tick says which step moved the player") {
    Session session{tower(), {.world = {.mods = {lift_mod()}}}};
    for (int tick = 0; tick < 60; ++tick) session.frame({.right = tick >= 30, .jump = tick >= 20 && tick < 40});
    const auto step_in = [](const TickAccount& account, const std::string& name) {
        return *std::find_if(account.steps.begin(), account.steps.end(), [&](auto& step) { return step.name == name; });
    };

    const TickAccount flight = session.explain(49);
    REQUIRE(flight.steps.size() == 19);
    CHECK(step_in(flight, "lift.step").owner == "lift");
    CHECK(step_in(flight, "lift.step").velocity_change().y == Approx(-0.25));
    CHECK(step_in(flight, "update_x_position").position_change().x == Approx(flight.start.velocity.x));
    CHECK(step_in(flight, "apply_gravity").velocity_change().y == Approx(session.world().tunables().get("gravity")));
    CHECK_THAT(format_account(flight), Contains("lift.step") && Contains("vy -0.25"));

    const TickAccount launch = session.explain(41);
    CHECK(launch.end.velocity.y < launch.after_steps.velocity.y - 1);
    CHECK(launch.pose_before == Pose::charge);

    CHECK(session.world().ticks() == 60);
    CHECK_FALSE(session.marks().practised);
    CHECK_THROWS_WITH(session.explain(61), Contains("from 1 to 60"));
    session.enable_step("lift.step", false);
    session.frame();
    CHECK_FALSE(step_in(session.explain(61), "lift.step").ran);
}

TEST_CASE("the fastest unmarked win is the record, with a ghost and splits") {
    const TempFolder folder;
    std::int64_t record = 0;
    Vec2 at_80{};
    {
        Session session{descent(), {.data = folder.path()}};
        CHECK_FALSE(session.ghost(0));
        descend(session, 60);
        session.new_run();
        record = descend(session, 30);
        CHECK(session.best_ticks() == record);
        at_80 = session.explain(80).end.position;

        session.new_run();
        CHECK(descend(session, 45) > record);
        session.new_run();
        session.frame();
        session.rewind();
        CHECK(descend(session, 0) < record);
        CHECK(session.best_ticks() == record);
    }
    Session session{descent(), {.world = {.mods = {lift_mod()}}, .data = folder.path()}};
    CHECK(session.world().ticks() == 0);
    CHECK(session.statistics().wins == 4);
    CHECK(session.best_ticks() == record);
    CHECK(session.ghost(80).value().position == at_80);
    CHECK(session.ghost(80).value().facing_right);
    CHECK(session.ghost(0).value().position == descent()->start);
    CHECK(session.ghost(record + 500).value().screen == 0);

    for (int tick = 0; tick < 10; ++tick) session.frame();
    const std::vector<Split> splits = session.splits();
    REQUIRE(splits.size() == 3);
    CHECK(splits[0].area == "The Loft");
    CHECK(splits[0].tick.value() == splits[0].best.value());
    CHECK_FALSE(splits[1].tick);
    CHECK(splits[1].best.value() > 30);
    CHECK_FALSE(splits[2].best);
}

TEST_CASE("a rewind past a win does not replace the win's replay") {
    const TempFolder folder;
    Session session{descent(), {.data = folder.path()}};
    descend(session, 0);
    REQUIRE(session.flush());
    const auto path = session.replay_path();
    const std::string won = read_file(path);
    session.rewind(20);
    session.frame();
    REQUIRE(session.flush());
    CHECK(session.replay_path() != path);
    CHECK(read_file(path) == won);
}

} // namespace steeple::test::timeline_test
