#include "support/climbing.hpp"
#include "support/linked_mods.hpp"
#include "support/paths.hpp"
#include "support/process.hpp"

#include <catch2/catch.hpp>

#include <csignal>
#include <fstream>
#include <random>
#include <set>
#include <sys/resource.h>
#include <thread>

namespace steeple::test::save_test {
using Catch::Contains;
namespace fs = std::filesystem;

namespace {

Session open(const TempFolder& folder, const WorldOptions& options = {}) {
    return Session{tower(), {.world = options, .data = folder.path()}};
}

/// Leaves a save at tick 100 and a previous one at tick 95.
fs::path save_twice(const TempFolder& folder) {
    Session session = open(folder);
    climb_to(session, 95);
    session.flush();
    climb_to(session, 100);
    return session.save_path();
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

/// The number after the last `label`, or 0.
std::int64_t last_number(const std::string& text, const std::string& label) {
    const std::size_t at = text.rfind(label);
    return at == std::string::npos ? 0 : std::stoll(text.substr(at + label.size()));
}

/// 0 if there is no such file, as for a moment there is not while the game moves its saves along.
std::int64_t tick_in(const fs::path& save) {
    std::ifstream file{save};
    return last_number({std::istreambuf_iterator<char>{file}, {}}, "\n\t\"ticks\": ");
}

std::vector<std::string> climber(const TempFolder& folder, const std::string& tick) {
    return {(binary_dir() / "tests" / "climber").string(), folder.path().string(), tick};
}

bool replays_exactly(Session& session) {
    session.flush();
    Session viewer{tower()};
    viewer.play(session.replay_path());
    viewer.seek(viewer.last_tick());
    return viewer.world().hash() == session.world().hash() && !viewer.desync();
}

class FullDisk {
public:
    FullDisk() {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit tiny{100, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &tiny);
    }
    ~FullDisk() { setrlimit(RLIMIT_FSIZE, &before_); }

private:
    rlimit before_{};
};

} // namespace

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
    CHECK_THAT(messages_of(session), Contains("cannot go back before tick 100"));
}

TEST_CASE("a save is started every 30 ticks") {
    const TempFolder folder;
    Session session = open(folder);
    for (const std::int64_t tick : {30, 60, 90}) {
        climb_to(session, tick + 29);
        CHECK(eventually([&] { return tick_in(session.save_path()) == tick; }));
    }
}

TEST_CASE("after each of 200 kills the game resumes from the last completed save") {
    const TempFolder folder;
    std::mt19937 random{2024};
    World expected{tower()};
    for (int round = 0; round < 200; ++round) {
        Process game{climber(folder, "100000000")};
        const auto has_begun = [&] { return game.out().find("began") != std::string::npos; };
        if (round % 10 != 0) REQUIRE(eventually(has_begun, std::chrono::milliseconds{1}));
        std::this_thread::sleep_for(std::chrono::microseconds{random() % 30'000});
        kill(game.id(), SIGKILL);
        const ProcessResult result = game.wait();
        REQUIRE(result.status == 128 + SIGKILL);

        Session session = open(folder);
        const std::int64_t tick = session.world().ticks();
        CAPTURE(round, result.out);
        REQUIRE(messages_of(session).empty());
        if (fs::exists(session.save_path())) REQUIRE(tick == tick_in(session.save_path()));
        REQUIRE(tick >= std::max(expected.ticks(), last_number(result.out, "saved ")));
        REQUIRE(tick % 30 == 0);
        climb_to(expected, tick);
        REQUIRE(session.world().hash() == expected.hash());
    }
    Session session = open(folder);
    CHECK(session.world().ticks() > 0);
    session.tick();
    CHECK(replays_exactly(session));
}

TEST_CASE("an empty, cut-off or damaged save falls back to the previous one, and is kept aside") {
    const TempFolder folder;
    const fs::path path = save_twice(folder);
    const std::string good = read_file(path);
    const std::vector<std::string> bad{
        "",   good.substr(0, good.size() / 2), std::string(good.size(), '\0'), replaced(good, "f32 ", "f32 1"),
        "[]", std::string(100'000, '[')};
    const std::string& text = bad[GENERATE(range(0, 6))];
    write_file(path, text);

    Session session = open(folder);
    CHECK_THAT(messages_of(session), Contains("is damaged") && Contains("gone back to the save before"));
    CHECK(session.world().hash() == hash_at(95));
    climb_to(session, 200);
    CHECK(session.flush());
    CHECK(read_file(path.parent_path() / "save.damaged-1.json") == text);
}

TEST_CASE("when both saves are damaged both are kept, and a new run starts") {
    const TempFolder folder;
    const fs::path path = save_twice(folder);
    write_file(path, "one");
    write_file(path.parent_path() / "save.previous.json", "two");
    Session session = open(folder);
    CHECK_THAT(messages_of(session), Contains("new run"));
    CHECK(session.world().ticks() == 0);
    CHECK(read_file(path.parent_path() / "save.damaged-1.json") == "one");
    CHECK(read_file(path.parent_path() / "save.damaged-2.json") == "two");
}

TEST_CASE("a save from a newer version is refused and left untouched") {
    const TempFolder folder;
    const fs::path path = save_twice(folder);
    const std::string newer = replaced(read_file(path), "\"format\": 2", "\"format\": 3");
    const std::string previous = read_file(path.parent_path() / "save.previous.json");
    write_file(path, newer);
    {
        Session session = open(folder);
        CHECK_THAT(messages_of(session), Contains("newer version") && Contains("will not be saved"));
        CHECK(session.world().ticks() == 0);
        climb_to(session, 100);
        session.new_run();
        CHECK_FALSE(session.flush());
    }
    CHECK(read_file(path) == newer);
    CHECK(read_file(path.parent_path() / "save.previous.json") == previous);
}

TEST_CASE("a full disk gives one message, keeps the old save, and play goes on") {
    const TempFolder folder;
    const fs::path path = save_twice(folder);
    const std::string before = read_file(path);
    Session session = open(folder);
    bool saved = true;
    {
        const FullDisk full;
        climb_to(session, 400);
        saved = session.flush();
    }
    CHECK_FALSE(saved);
    const std::vector<std::string> messages = session.take_messages();
    REQUIRE(messages.size() == 1);
    CHECK_THAT(messages[0], Contains("Saving failed") && Contains("Play goes on"));
    CHECK(read_file(path) == before);

    CHECK(session.flush());
    CHECK(messages_of(session) == "Saving works again.\n");
    CHECK(tick_in(path) == 400);
}

TEST_CASE("a read-only folder gives a message, and play goes on from its save") {
    const TempFolder folder;
    const fs::path path = save_twice(folder);
    const std::string before = read_file(path);
    const auto permit = [&](fs::perms perms) {
        fs::permissions(folder.path(), perms);
        for (const auto& entry : fs::recursive_directory_iterator{folder.path()}) fs::permissions(entry, perms);
    };
    std::vector<std::string> command = climber(folder, "300");
    command.emplace_back("unprivileged");
    permit(fs::perms{0555});
    const ProcessResult result = run_program(command);
    permit(fs::perms{0755});
    CHECK(result.status == 0);
    CHECK_THAT(result.out, Contains("began 100") && Contains("Permission denied") && Contains("ended 300"));
    CHECK(read_file(path) == before);
}

TEST_CASE("a data folder that is a file gives a message") {
    const TempFolder folder;
    Session session{tower(), {.data = write_file(folder / "file", "mine")}};
    climb_to(session, 40);
    CHECK_FALSE(session.flush());
    CHECK_THAT(messages_of(session), Contains("Saving failed"));
    CHECK(read_file(folder / "file") == "mine");
}

TEST_CASE("a second copy of the game plays on but does not save") {
    const TempFolder folder;
    Process first{climber(folder, "100000000")};
    REQUIRE(eventually([&] { return first.out().find("saved") != std::string::npos; }));
    {
        Session second = open(folder);
        CHECK_THAT(messages_of(second), Contains("Another copy") && !Contains("damaged"));
        CHECK(second.world().ticks() >= 570);
        for (int tick = 0; tick < 300; ++tick) second.frame({.left = true});
        first.stop();
        for (int tick = 0; tick < 300; ++tick) second.frame({.left = true});
        CHECK_FALSE(second.flush());
    }
    Session after = open(folder);
    CHECK(messages_of(after).empty());
    CHECK(after.world().ticks() >= 600);
    CHECK(after.world().hash() == hash_at(after.world().ticks()));
}

TEST_CASE("a save opens without one of its mods, and keeps that mod's data for its return") {
    const TempFolder folder;
    const auto climb = [&](const WorldOptions& options, std::int64_t tick) {
        Session session = open(folder, options);
        climb_to(session, tick);
        return messages_of(session);
    };
    climb({.mods = {lift_mod()}}, 100);
    CHECK_THAT(climb({}, 160), Contains("holds only up to tick 100"));
    Session session = open(folder, {.mods = {lift_mod()}});
    CHECK(session.world().ticks() == 160);
    CHECK(session.world().player()->get<BodyComp>()->find("lift.step")->field<std::int32_t>("ticks") == 100);
    CHECK(session.marks().rule_modded);
}

TEST_CASE("a long run's save stays small, and its inputs survive rewinds and restarts") {
    const TempFolder folder;
    fs::path path;
    const auto parts = [&] { return std::vector<fs::path>{fs::directory_iterator{path.parent_path() / "parts"}, {}}; };
    {
        Session session = open(folder);
        path = session.save_path();
        climb_to(session, 18'100);
        session.flush();
        const auto size = fs::file_size(path);
        climb_to(session, 36'100);
        session.flush();
        CHECK(fs::file_size(path) < size + 500);
        const auto rewind_and_walk = [&] {
            session.seek(35'900);
            session.frame({.left = true});
            session.flush(); // or a busy writer would skip the saves that are shorter than its last
            for (int tick = 1; tick < 300; ++tick) session.frame({.left = true});
            session.flush();
        };
        rewind_and_walk();
        CHECK(parts().size() == 3); // one is only the longest save's
        rewind_and_walk();
    }
    CHECK(parts().size() == 2);

    SECTION("whole") {
        Session session = open(folder);
        CHECK(messages_of(session).empty());
        climb_to(session, 36'300);
        CHECK(replays_exactly(session));
    }
    SECTION("with a part lost") {
        write_file(parts().at(0), "12,J\n");
        Session session = open(folder);
        CHECK_THAT(messages_of(session), Contains("missing or damaged"));
        CHECK(session.world().ticks() == 36'200);
    }
}

TEST_CASE("a lost part is made again from the replay, which is never replaced by less") {
    const TempFolder folder;
    fs::path replay;
    {
        Session session = open(folder);
        climb_to(session, 18'100);
        replay = session.replay_path();
    }
    std::string intact = read_file(replay);
    const bool has_part = GENERATE(true, false);
    if (!has_part) write_file(replay, intact = replaced(intact, ",J\n", ",L,R\n"));
    fs::remove_all(open(folder).save_path().parent_path() / "parts");

    Session session = open(folder);
    CHECK_THAT(messages_of(session), Contains(has_part ? "made again" : "holds only up to tick 0"));
    climb_to(session, 18'200);
    CHECK(replays_exactly(session) == has_part);
    std::vector<std::string> texts;
    for (const auto& file : fs::directory_iterator{replay.parent_path()}) texts.push_back(read_file(file));
    CHECK(texts.size() == (has_part ? 1 : 2));
    CHECK(std::ranges::count(texts, intact) == (has_part ? 0 : 1));
}

TEST_CASE("a run that is rewound or given up is kept, as a replay and as a save") {
    const TempFolder folder;
    fs::path save, replays;
    {
        Session session = open(folder);
        save = session.save_path();
        replays = session.replay_path().parent_path();
        climb_to(session, 18'030);
        REQUIRE(eventually([&] { return tick_in(save) == 18'030; }));
        GENERATE(true, false) ? session.seek(0) : session.new_run();
        for (int round = 0; round < 3; ++round) {
            for (int tick = 0; tick < 30; ++tick) session.frame({.left = true});
            session.flush();
        }
    }
    std::set<std::int64_t> lengths;
    for (const auto& file : fs::directory_iterator{replays}) lengths.insert(load_inputs(file).ticks());
    CHECK(lengths == std::set<std::int64_t>{90, 18'030});

    fs::rename(save.parent_path() / "save.longest.json", save);
    Session session = open(folder);
    CHECK(messages_of(session).empty());
    CHECK(session.world().hash() == hash_at(18'030));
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
    CHECK_THROWS_AS(session.reopen(tower(), {{.tunables = {{"gravty", 1.0F}}}, folder.path()}), Error);
    climb_to(session, 100);
    const auto generation = session.world_generation();
    session.reopen(tower(), {.data = folder.path()});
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
