// A long run's inputs, in parts beside its save, and what is kept of a run that is left.
#include "engine/saves/saved_runs.hpp"
#include "support/one_of.hpp"
#include "support/process.hpp"

#include <catch2/catch.hpp>

#include <set>

namespace steeple::test::save_history_test {
using namespace saved_runs;
using Catch::Contains;
namespace fs = std::filesystem;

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
    const bool has_part = ONE_OF(true, false);
    if (!has_part) write_file(replay, intact = replaced(intact, ",J\n", ",L,R\n"));
    fs::remove_all(open(folder).save_path().parent_path() / "parts");

    Session session = open(folder);
    CHECK_THAT(messages_of(session), Contains(has_part ? "made again" : "only the first 0:00.00"));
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
        ONE_OF(true, false) ? session.seek(0) : session.new_run();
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

} // namespace steeple::test::save_history_test
