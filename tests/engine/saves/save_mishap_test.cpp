// Saves against kills, damage, a disk that refuses, and a second copy of the game.
#include "engine/saves/saved_runs.hpp"
#include "support/paths.hpp"
#include "support/process.hpp"

#include <catch2/catch.hpp>

#include <csignal>
#include <random>
#include <sys/resource.h>
#include <thread>

namespace steeple::test::save_mishap_test {
using namespace saved_runs;
using Catch::Contains;
namespace fs = std::filesystem;

namespace {

/// Leaves a save at tick 100 and a previous one at tick 95.
fs::path save_twice(const TempFolder& folder) {
    Session session = open(folder);
    climb_to(session, 95);
    session.flush();
    climb_to(session, 100);
    return session.save_path();
}

std::vector<std::string> climber(const TempFolder& folder, const std::string& tick) {
    return {(binary_dir() / "tests" / "climber").string(), folder.path().string(), tick};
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

TEST_CASE("after each of 200 kills the game resumes from the last completed save") {
    const TempFolder folder;
    std::mt19937 random{2024};
    World expected{tower()};
    for (int round = 0; round < 200; ++round) {
        Process game{climber(folder, "100000000")};
        // However slow the machine is, some rounds get as far as a save.
        const auto has_begun = [&] {
            return game.out().find(round % 50 == 1 ? "saved" : "began") != std::string::npos;
        };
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

} // namespace steeple::test::save_mishap_test
