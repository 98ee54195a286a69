#include "support/climbing.hpp"
#include "support/linked_mods.hpp"
#include "support/paths.hpp"
#include "support/patterns.hpp"
#include "support/process.hpp"

#include <steeple/verify.hpp>

#include <catch2/catch.hpp>
#include <fmt/format.h>

namespace steeple::test::playback_test {
using Catch::Contains;

namespace {

std::filesystem::path record(const TempFolder& folder, const WorldOptions& options, std::int64_t ticks) {
    Session session{tower(), {.world = options, .data = folder / "data"}};
    climb_to(session, ticks);
    return session.replay_path();
}

std::string tower_on_disk(const TempFolder& folder) {
    return write_file(folder / "tower/level.txt", tower_text()).string();
}

int frames_until_paused(Session& session) {
    session.set_paused(false);
    int frames = 0;
    for (; !session.paused() && frames < 100'000; ++frames) session.frame();
    return frames;
}

void wait_for_poll(Session& session) {
    for (int frame = 0; frame < 30; ++frame) session.frame();
}

InputFile climb_inputs(std::int64_t ticks) {
    InputFile inputs;
    for (std::int64_t tick = 0; tick < ticks; ++tick) inputs.append({buttons_after(tick)});
    return inputs;
}

} // namespace

TEST_CASE("a replay gives the same hashes at any speed, after seeking, with no window and across a restart") {
    const TempFolder folder;
    const WorldOptions options{.tunables = {{"gravity", 0.23F}}, .clock = -77};
    record(folder, options, 517);
    const auto replay = record(folder, options, 1234);
    const std::uint64_t expected = hash_at(1234, options);

    Session session{tower()};
    session.play(replay);
    SECTION("at 1x") { CHECK(frames_until_paused(session) == 1234); }
    SECTION("slowly") {
        session.set_speed(0.25);
        CHECK(frames_until_paused(session) == 4 * 1234);
    }
    SECTION("at full speed") {
        session.set_speed(1e9);
        CHECK(frames_until_paused(session) == 2);
    }
    SECTION("after seeking and stepping") {
        for (const std::int64_t tick : {900, 3, 1100, 517}) {
            session.seek(tick);
            session.rewind();
            session.tick();
            CHECK(session.world().hash() == hash_at(tick, options));
        }
        frames_until_paused(session);
    }
    SECTION("from the command line") {
        session.seek(1234);
        const auto run = run_steeple({"run", tower_on_disk(folder), "--inputs", replay.string(), "--no-mods"});
        CHECK(run.status == 0);
        CHECK(run.err.empty());
        CHECK_THAT(run.out, Contains(fmt::format("{:016x}", expected)));
        const auto check = run_steeple({"verify", tower_on_disk(folder), "--inputs", replay.string(), "--no-mods"});
        CHECK(check.status == 0);
        CHECK(check.out ==
              "Verified 1234 ticks and 22 recorded hashes. It does not win. Marks: rule-modded. Mods: none.\n");
    }
    CHECK(session.world().hash() == expected);
    CHECK_FALSE(session.desync());
    CHECK_FALSE(session.tick());
    CHECK(messages_of(session).empty());
}

TEST_CASE("a replay holds only JumpKingTAS's lines, and repeats practice and edits") {
    const TempFolder folder;
    Level level = *tower();
    level.title = "Two\nlines, 100% \xFF";
    Session session{level, {.data = folder.path()}};
    climb_to(session, 300);
    session.rewind(100);
    session.set_tunable("gravity", 0.21F);
    session.go_to_screen(1);
    session.tick({.spawn = steeple_spawn{{100.123F, 200.456F}, false}});
    climb_to(session, 360);
    session.enable_step("cap_position", false);
    climb_to(session, 700);
    REQUIRE(session.flush());

    const auto allowed = Catch::Matches(R"(#.*| *\d+(,[LRUDJ])*|@-?\d+,-?\d+,[01]|)");
    std::istringstream text{read_file(session.replay_path())};
    for (std::string line; std::getline(text, line);) {
        CAPTURE(line);
        CHECK_THAT(line, allowed);
    }
    Session viewer{level};
    viewer.play(session.replay_path());
    frames_until_paused(viewer);
    CHECK(viewer.world().hash() == session.world().hash());
    CHECK_FALSE(viewer.desync());
    CHECK_FALSE(verify(viewer.world().level(), {}, load_inputs(session.replay_path())).divergence);
}

TEST_CASE("playing a replay says how the level and the mods differ") {
    const TempFolder folder;
    const auto replay =
        record(folder, {.mods = {lift_mod(), watcher_mod()}, .tunables = {{"lift.strength", 1.0F}}}, 300);
    Session session{descent(), {.world = {.mods = {block_mod()}}}};
    session.play(replay);
    CHECK_THAT(messages_of(session), Contains("another level") && Contains("with mod 'lift', which is not installed") &&
                                         Contains("'lift.strength' is ignored") && !Contains("watcher"));
    CHECK(session.world().mods().empty());
    frames_until_paused(session);
    CHECK(session.desync() == 60);
    CHECK_THAT(messages_of(session), Contains("By tick 60"));
}

TEST_CASE("a bad file leaves the session as it was") {
    const TempFolder folder;
    Session session{tower()};
    climb_to(session, 50);
    const auto play = [&](const char* text) { session.play(write_file(folder / "bad.tas", text)); };
    CHECK_THROWS_WITH(play("# steeple replay 3\n5\n"), Contains("bad.tas") && Contains("newer"));
    CHECK_THROWS_WITH(play("# steeple replay 1\n5\n# steeple hash 5 xyz\n"), Contains("bad.tas") && Contains("xyz"));
    CHECK_THROWS_AS(play("# steeple replay 1\n# steeple level 0\n# steeple set gravity nan\n5\n"), Error);
    CHECK_FALSE(session.playing());
    CHECK(session.world().hash() == hash_at(50));
    CHECK_NOTHROW(play("# steeple hash browns\n5\n"));
}

TEST_CASE("playback runs fast to breakpoints, and pauses at forced ones and the last") {
    const TempFolder folder;
    Session session{tower()};
    session.play(write_file(folder / "stars.tas", "100,R\n***\n100,L\n***!\n100,J\n***10\n20\n"));
    CHECK(frames_until_paused(session) == 2);
    CHECK(session.world().ticks() == 200);
    CHECK(frames_until_paused(session) == 10);
    CHECK(session.world().ticks() == 300);
    CHECK(frames_until_paused(session) == 20);
}

TEST_CASE("an edit to the file or to an include is picked up") {
    const TempFolder folder;
    write_file(folder / "part.tas", "40,R\n");
    Session session{tower()};
    session.play(write_file(folder / "main.tas", "30\nRead,part.tas\n50\n"));
    session.set_paused(true);
    session.seek(100);
    const float right = session.world().player()->body().position.x;

    write_file(folder / "part.tas", "40,L\n\n");
    wait_for_poll(session);
    CHECK(session.world().ticks() == 100);
    CHECK(session.world().player()->body().position.x < right - 50);
    messages_of(session);

    write_file(folder / "main.tas", "30\nRead,later.tas\n");
    wait_for_poll(session);
    CHECK(session.take_messages().size() == 1);
    CHECK(session.last_tick() == 120);
    write_file(folder / "later.tas", "10\n");
    wait_for_poll(session);
    CHECK(session.world().ticks() == 40);
}

TEST_CASE("playback and taking over leave the save alone and set no record") {
    const TempFolder folder;
    {
        Session session{descent(), {.data = folder.path()}};
        for (int tick = 0; tick < 45; ++tick) session.frame();
        session.play(write_file(folder / "win.tas", "600,R\n"));
        session.seek(20);
        session.take_over();
        for (int tick = 0; tick < 600; ++tick) session.frame({.right = true});
        CHECK(session.world().player()->progress().won);
        CHECK(session.marks() == Marks{.assisted = true});
        CHECK_FALSE(session.best_ticks());
    }
    const Session session{descent(), {.data = folder.path()}};
    CHECK(session.world().ticks() == 45);
    CHECK_FALSE(session.marks().any());
}

TEST_CASE("verify passes lawful mods") {
    const Verification result = verify(tower(), {.mods = {lift_mod(), block_mod(), watcher_mod()}}, climb_inputs(700));
    CHECK_FALSE(result.divergence);
    CHECK(result.ticks == 700);
}

TEST_CASE("verify names a library that keeps state in a global") {
    const TempFolder folder;
    const auto inputs = write_file(folder / "climb.tas", format_inputs(climb_inputs(600)));
    const auto result = run_steeple({"verify", tower_on_disk(folder), "--inputs", inputs.string(), "--json", "--mods",
                                     (binary_dir() / "tests" / "hoarder").string()});
    CHECK(result.status == 1);
    CHECK(has_match(result.out, R"("ok": ?false,\s*"tick": ?[1-9][0-9]*,\s*"owner": ?"hoarder")"));
    CHECK_THAT(result.out, Contains("hoarder.nudge"));
}

TEST_CASE("verify names the one mod among others that keeps state outside the world") {
    const auto verdict_on = [](ModCode mod) {
        return verify(tower(), {.mods = {block_mod(), std::move(mod), lift_mod()}}, climb_inputs(600))
            .divergence.value();
    };
    CHECK(verdict_on(forgetful_mod()).owner == "forgetful");
    CHECK(verdict_on(forgetful_mod()).tick == 100);
    CHECK(verdict_on(sly_mod()).owner == "sly");
    CHECK(verdict_on(bomb_mod()).owner == "bomb");
    CHECK(verdict_on(bomb_mod()).tick == 200);
}

TEST_CASE("verify names the first hash that differs, and a mod that is missing") {
    const TempFolder folder;
    const WorldOptions options{.mods = {lift_mod()}};
    InputFile replay = load_inputs(record(folder, options, 400));
    CHECK(verify(tower(), options, replay).hashes == 7);
    CHECK(verify(tower(), {}, replay).divergence.value().owner == "lift");

    SECTION("after another tunable") {
        replay.comments.push_back({400, "steeple tune 130 gravity 0.1"});
        const Divergence divergence = verify(tower(), options, replay).divergence.value();
        CHECK(divergence.tick == 180);
        CHECK(divergence.owner == "steeple");
    }
    SECTION("without a mod's step") {
        replay.comments.push_back({400, "steeple switch 250 lift.step 0"});
        const Divergence divergence = verify(tower(), options, replay).divergence.value();
        CHECK(divergence.tick == 300);
        CHECK_THAT(divergence.message, Contains("last agreed at tick 240"));
    }
}

TEST_CASE("run explains a tick, and exits with 1 on a desync") {
    const TempFolder folder;
    const auto run = [&](const std::filesystem::path& inputs, const std::string& option, const std::string& value) {
        return run_steeple({"run", tower_on_disk(folder), "--no-mods", "--inputs", inputs.string(), option, value});
    };
    const auto inputs = write_file(folder / "jump.tas", "20\n20,J\n30\n");
    CHECK(has_match(run(inputs, "--explain", "50").out, R"(apply_gravity +steeple +[0-9]+ ns +vy \+0\.257)"));
    CHECK(run(inputs, "--explain", "71").status == 2);
    CHECK(run(inputs, "--explain", "0").status == 2);

    const auto desync = run(record(folder, {}, 200), "--set", "gravity=0.2");
    CHECK(desync.status == 1);
    CHECK_THAT(desync.err, Contains("without the setting gravity=0.2") && Contains("By tick 60"));
}

} // namespace steeple::test::playback_test
