// Quitting and resuming, with the same mods or others.
#include "engine/saves/saved_runs.hpp"
#include "session/session_tools.hpp"
#include "support/linked_mods.hpp"
#include "support/paths.hpp"
#include "support/process.hpp"

#include <catch2/catch.hpp>

namespace steeple::test::save_test {
using namespace saved_runs;
using Catch::Contains;
namespace fs = std::filesystem;

TEST_CASE("quitting in mid-air resumes in mid-air, with mods' state, marks and statistics") {
    const TempFolder folder;
    const WorldOptions options{.mods = {lift_mod()}};
    std::int64_t tick = 0;
    {
        Session session = open(folder, options);
        climb_to(session, 10);
        session.new_run();
        climb_to(session, 50);
        session.rewind(5);
        while (session.world().player()->body().velocity.y > -3) climb_to(session, session.world().ticks() + 1);
        tick = session.world().ticks();
    }
    Session session = open(folder, options);
    CHECK(messages_of(session).empty());
    CHECK(session.world().hash() == hash_at(tick, options));
    CHECK(session.marks() == Marks{.practised = true, .rule_modded = true});
    CHECK(session.statistics() == Statistics{.runs = 2, .ticks_played = tick + 15});
    climb_to(session, 900);
    CHECK(session.world().hash() == hash_at(900, options));
}

TEST_CASE("a resumed run can be rewound to before the restart") {
    const TempFolder folder;
    const WorldOptions options{.mods = {lift_mod()}, .clock = 9};
    {
        Session session = open(folder, options);
        climb_to(session, 500);
    }
    Session session = open(folder, {.mods = options.mods});
    climb_to(session, 600);
    CHECK(session.explain(100).tick == 100);
    for (const std::int64_t tick : {499, 0, 250, 600}) {
        session.seek(tick);
        CHECK(session.world().hash() == hash_at(tick, options));
    }
    CHECK(messages_of(session).empty());
}

TEST_CASE("a resumed run whose inputs do not lead to its save is rewound only to the restart") {
    const TempFolder folder;
    {
        Session session = open(folder);
        climb_to(session, 20);
        session.world().player()->body().position.x += 1;
        climb_to(session, 100);
    }
    Session session = open(folder);
    session.seek(10);
    CHECK(session.world().ticks() == 100);
    CHECK(session.first_tick() == 100);
    CHECK_THAT(messages_of(session), Contains("cannot be rewound to before 0:01.70"));
}

TEST_CASE("a save is started every 30 ticks") {
    const TempFolder folder;
    Session session = open(folder);
    for (const std::int64_t tick : {30, 60, 90}) {
        climb_to(session, tick + 29);
        CHECK(eventually([&] { return tick_in(session.save_path()) == tick; }));
    }
}

TEST_CASE("a save opens without one of its mods, and keeps that mod's data for its return") {
    const TempFolder folder;
    const auto climb = [&](const WorldOptions& options, std::int64_t tick) {
        Session session = open(folder, options);
        climb_to(session, tick);
        return messages_of(session);
    };
    climb({.mods = {lift_mod()}}, 100);
    CHECK_THAT(climb({}, 160), Contains("only the first 0:01.70"));
    Session session = open(folder, {.mods = {lift_mod()}});
    CHECK(session.world().ticks() == 160);
    CHECK(session.world().player()->get<BodyComp>()->find("lift.step")->field<std::int32_t>("ticks") == 100);
    CHECK(session.marks().rule_modded);
}

TEST_CASE("a mod that takes no part may come and go, and the run's replay holds") {
    const TempFolder folder;
    for (const std::int64_t tick : {100, 200, 300}) {
        Session session = open(folder, {tick == 200 ? std::vector<ModCode>{} : std::vector{block_mod()}});
        CHECK_THAT(messages_of(session), !Contains("holds only"));
        climb_to(session, tick);
    }
    Session session = open(folder);
    CHECK(replays_exactly(session));
    CHECK_THAT(read_file(session.replay_path()), !Contains("paint") && !Contains("mark"));
}

TEST_CASE("a save whose player is not finite opens where its inputs lead") {
    const TempFolder folder;
    World expected{tower()};
    climb_to(expected, 500);
    {
        Session session = open(folder);
        climb_to(session, 500);
        session.world().player()->body().position.x = std::numeric_limits<float>::quiet_NaN();
        session.world().player()->body().velocity.x = std::numeric_limits<float>::infinity();
    }
    Session session = open(folder);
    CHECK_THAT(messages_of(session), Contains("not finite"));
    CHECK(session.world().player()->body().position == expected.player()->body().position);
    CHECK(session.world().player()->body().velocity.x == 0);
    climb_to(session, 600);
}

TEST_CASE("a session that cannot be reopened goes on, and still saves") {
    const TempFolder folder;
    Session session = open(folder);
    climb_to(session, 50);
    CHECK_THROWS_AS(host::reopen(session, tower(), {{.tunables = {{"gravty", 1.0F}}}, folder.path()}), Error);
    climb_to(session, 100);
    const auto generation = session.world_generation();
    host::reopen(session, tower(), {.data = folder.path()});
    CHECK((session.world().hash() == hash_at(100) && session.world_generation() > generation));
    climb_to(session, 110);
    CHECK((session.flush() && messages_of(session).empty()));
}

TEST_CASE("the sample of save format 1 opens") {
    const TempFolder folder;
    const WorldOptions options{.mods = {lift_mod()}};
    const fs::path path = open(folder, options).save_path();
    fs::copy_file(data_dir() / "saves" / "format-1.json", path);

    Session session = open(folder, options);
    CHECK_THAT(messages_of(session), !Contains("damaged"));
    REQUIRE(session.world().ticks() == 250);
    CHECK(session.world().player()->get<BodyComp>()->find("lift.step")->field<std::int32_t>("ticks") == 250);
    World expected{tower(), options};
    for (const std::int64_t tick : {250, 600}) {
        climb_to(session, tick);
        climb_to(expected, tick);
        CHECK(session.world().player()->body().position == expected.player()->body().position);
        CHECK(session.world().player()->progress().jumps == expected.player()->progress().jumps);
    }
}

} // namespace steeple::test::save_test
