// Records are earned by proof, and never lost.
#include "base/run_time.hpp"
#include "inputs/replay.hpp"
#include "support/climbing.hpp"
#include "support/files.hpp"
#include "support/linked_mods.hpp"
#include "support/one_of.hpp"
#include "support/paths.hpp"

#include <steeple/mod_loader.hpp>
#include <steeple/presentation.hpp>

#include <catch2/catch.hpp>
#include <fmt/format.h>

namespace steeple::test::record_test {
using Catch::Contains;
namespace fs = std::filesystem;

namespace {

struct Descents {
    [[nodiscard]] Session open(std::vector<ModCode> mods = {}) const {
        return Session{load_level(folder / "level"), {{std::move(mods)}, folder / "data"}};
    }
    void set_goal(int x, const std::string& more = "") const {
        write_file(
            folder / "level/level.json",
            fmt::format(R"({{"goal": {{"screen": 1, "x": {}, "y": 300, "width": 100, "height": 60}}{}}})", x, more));
    }
    Descents() {
        write_file(folder / "level/level.txt", tower_text());
        set_goal(300);
    }

    TempFolder folder;
};

std::vector<ModCode> sample_mod(const std::string& id) {
    std::vector<ModCode> mods = load_mods({{binary_dir() / "mods"}}).code;
    std::erase_if(mods, [&](const ModCode& mod) { return mod.id() != id; });
    return mods;
}

} // namespace

TEST_CASE_METHOD(Descents, "a mod that calls itself blocks and changes the run is named, and costs the record") {
    Session session = open({block_mod(), sprint_mod()});
    descend(session, 5);
    CHECK_FALSE(session.best_ticks());
    CHECK(session.marks() == Marks{.rule_modded = true});
    CHECK_THAT(messages_of(session), Contains("No record: mod 'sprint'") && !Contains("paint"));
    REQUIRE(session.flush());
    CHECK_THAT(read_file(session.replay_path()),
               Contains("mod sprint") && Contains("mark rule-modded") && !Contains("paint"));
    CHECK_FALSE(open({sprint_mod()}).best_ticks());
}

TEST_CASE_METHOD(Descents, "a win that needed none of its mods or settings is a record, which names none") {
    Session session = open({block_mod(), sample_mod("double_jump").at(0)});
    CHECK(session.marks().rule_modded);
    const std::int64_t ticks = descend(session, 5);
    CHECK((session.best_ticks() == ticks && session.marks() == Marks{}));
    REQUIRE(session.flush());
    CHECK_THAT(read_file(session.save_path().parent_path() / "best.tas"),
               !Contains("steeple mod") && !Contains("mark"));
}

TEST_CASE_METHOD(Descents, "a mod that the level uses is part of its record") {
    set_goal(300, R"(, "required_mods": ["sprint"])");
    Session session = open({sprint_mod(), block_mod()});
    const std::int64_t ticks = descend(session, 5);
    CHECK(session.best_ticks() == ticks);
    CHECK(session.ghost(ticks).value().position == session.world().player()->position());
}

TEST_CASE_METHOD(Descents, "a win that the program helped with is no record") {
    Session session = open();
    session.world().player()->body().position.x += 30;
    descend(session, 5);
    CHECK_FALSE(session.best_ticks());
    CHECK_THAT(messages_of(session), Contains("No record"));
}

TEST_CASE_METHOD(Descents, "a mod that looks ahead, or says that it assists, marks the run") {
    const bool says_so = ONE_OF(true, false);
    Session session = open(says_so ? sample_mod("jump_arc") : std::vector{seer_mod()});
    CHECK(session.marks().assisted == says_so);
    draw_frame(session.world(), 0);
    descend(session, 5);
    CHECK((session.marks() == Marks{.assisted = true} && !session.best_ticks()));
}

TEST_CASE_METHOD(Descents, "a record outlives an edit that it still wins on, and waits out one that it does not") {
    const auto win = [&](int wait) {
        Session session = open();
        return descend(session, wait);
    };
    const std::int64_t first = win(5);
    write_file(folder / "level/level.txt", tower_text().replace(200, 1, "#"));
    CHECK(win(50) > first);
    CHECK(open().best_ticks() == first);

    set_goal(350);
    {
        Session session = open();
        CHECK_FALSE(session.best_ticks());
        CHECK_THAT(messages_of(session), Contains("does not hold on this version") && Contains("It is kept"));
    }
    const std::int64_t second = win(5);
    CHECK(open().best_ticks() == second);
    set_goal(300);
    CHECK(open().best_ticks() == first);
}

TEST_CASE_METHOD(Descents, "a record that cannot be read is kept beside the next") {
    const fs::path best = open().save_path().parent_path() / "best.tas";
    write_file(best, "# steeple replay 99\n5\n");
    {
        Session session = open();
        CHECK_THAT(messages_of(session), Contains("The best run cannot be used"));
        descend(session, 5);
    }
    const auto is_old = [](const fs::path& file) { return read_file(file) == "# steeple replay 99\n5\n"; };
    CHECK(std::ranges::count_if(fs::directory_iterator{best.parent_path()}, is_old) == 1);
    CHECK(open().best_ticks());
}

TEST_CASE_METHOD(Descents, "a record is not lost to a second copy of the game, or to an end before its proof") {
    std::int64_t ticks = 0;
    SECTION("a second copy") {
        const Session first = open();
        Session second = open();
        ticks = descend(second, 5);
    }
    SECTION("an early end") {
        std::optional<Session> session = open();
        ticks = descend(*session, 5);
        const fs::path best = session->save_path().parent_path() / "best.tas";
        session.reset();
        REQUIRE(fs::remove(best));
    }
    CHECK(open().best_ticks() == ticks);
}

TEST_CASE("the replay of a climb of 500 hours can be read") {
    constexpr std::int64_t ticks = std::int64_t{500} * 3600 * 1000 / host::tick_length.count();
    host::Replay replay;
    while (replay.recording.ticks() < ticks) {
        replay.recording.append({{.jump = true}}, 20);
        replay.recording.append({}, 80);
    }
    const TempFolder folder;
    const InputFile read = load_inputs(write_file(folder / "long.tas", host::format_replay(replay)));
    CHECK(read.ticks() == replay.recording.ticks());
}

} // namespace steeple::test::record_test
