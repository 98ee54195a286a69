// Whose save is whose, as levels are copied, moved and edited.
#include "support/climbing.hpp"
#include "support/files.hpp"
#include "support/linked_mods.hpp"
#include "support/one_of.hpp"
#include "support/paths.hpp"
#include "support/text_map.hpp"

#include <catch2/catch.hpp>

#include <csignal>
#include <random>
#include <thread>

#include <sys/wait.h>

namespace steeple::test::level_identity_test {
namespace fs = std::filesystem;

namespace {

struct Shelf {
    fs::path put(const fs::path& level, const std::string& title, const std::string& map = tower_text()) const {
        // As an editor saves: a new file in the old one's place.
        fs::rename(write_file(folder / level / "saving", map), folder / level / "level.txt");
        write_file(folder / level / "level.json",
                   R"({"goal": {"screen": 1, "x": 300, "y": 300, "width": 100, "height": 60}, "title": ")" + title +
                       "\"}");
        return folder / level;
    }
    /// Gives the tick at which it was resumed, and plays on for some.
    std::int64_t resume(const fs::path& level, int ticks = 1) const {
        Session session{load_level(folder / level), {.data = folder / "data"}};
        const std::int64_t resumed = session.world().ticks();
        while (ticks-- > 0) session.frame();
        return resumed;
    }
    void copy(const fs::path& from, const fs::path& to) const {
        fs::create_directories(folder / to);
        fs::copy(folder / from, folder / to);
    }
    void move(const fs::path& from, const fs::path& to) const {
        fs::create_directories((folder / to).parent_path());
        fs::rename(folder / from, folder / to);
    }

    TempFolder folder;
};

std::string with_tile(std::size_t number) {
    return tower_text().replace(61 * (2 + number % 20) + 2 + number / 20 % 50, 1, "#");
}

} // namespace

TEST_CASE_METHOD(Shelf, "a level keeps its save however it is moved, renamed and edited, even all at once") {
    put("maps/a", "Tower");
    resume("maps/a", 40);
    fs::path now = "other/b";
    SECTION("moved, retitled and redrawn") {
        move("maps/a", now);
        put(now, "Another", floor_map());
    }
    SECTION("moved to another disk, and edited") {
        put(now, "Tower", with_tile(1));
        fs::remove_all(folder / "maps/a");
    }
    SECTION("replaced by its next version") {
        fs::remove_all(folder / (now = "maps/a"));
        put(now, "Tower", with_tile(1));
    }
    SECTION("reached by a link") { fs::create_directory_symlink(folder / "maps/a", folder / (now = "link")); }
    SECTION("its map alone renamed") { move("maps/a/level.txt", now = "maps/a/mine.txt"); }
    CHECK(resume(now) == 40);
    CHECK(resume(now) == 41);
}

TEST_CASE_METHOD(Shelf, "no other level gets that save") {
    put("maps/a", "Tower");
    resume("maps/a", 40);
    fs::path own = "maps/a", other = "maps/b";
    SECTION("a copy") { copy(own, other); }
    SECTION("a copy by hard links") {
        fs::create_directory(folder / other);
        fs::copy(folder / own, folder / other, fs::copy_options::recursive | fs::copy_options::create_hard_links);
    }
    SECTION("a copy of it, made after a move") {
        move("maps/a", own = "others/a");
        copy(own, other);
    }
    SECTION("another map in its folder") { write_file(folder / (other = "maps/a/b.txt"), tower_text()); }
    SECTION("its twin in its old place") {
        std::swap(own, other);
        move(other, own);
        copy(own, other);
    }
    SECTION("another of its name in its old place") {
        move("maps/a", own = "far/away");
        put(other = "maps/a", "Tower", floor_map());
    }
    SECTION("the same map under another name, in its old place") {
        move("maps/a", own = "far/away");
        put(other = "maps/a", "Remix");
    }
    CHECK(resume(other, 7) == 0);
    CHECK(resume(own) == 40);
    CHECK(resume(other) == 7);
}

TEST_CASE_METHOD(Shelf, "a level that turns up after its look-alike was taken for it has its save back") {
    put("maps/a", "Tower");
    resume("maps/a", 40);
    copy("maps/a", "maps/b");
    move("maps/a", "far/far/away");
    CHECK(resume("maps/b", 100) == 40);
    CHECK(resume("far/far/away") == 40);
    CHECK((resume("maps/b") == 140 && resume("far/far/away") == 41));
}

TEST_CASE_METHOD(Shelf, "a save of release 0.1.0 stays with its level, and not with a copy") {
    fs::copy(source_dir() / "tests/compatibility/releases/0.1/stored", folder.path(), fs::copy_options::recursive);
    write_file(folder / "data/saves/two-floors-3be8ea9c32f7/level",
               "61497211dba3a616\n" + fs::canonical(folder / "levels/text/level.txt").string());
    copy("levels/text", "copy");
    CHECK(resume("copy") == 0);
    CHECK(resume("levels/text") == 313);
}

TEST_CASE_METHOD(Shelf, "whatever is done to a data folder and its levels, no climb and no record goes") {
    struct Known {
        fs::path place;
        /// The climb is at least this long, and at most that.
        std::int64_t least = 0, most = 0;
        std::optional<std::int64_t> best = {};
    };
    const unsigned seed = ONE_OF(1, 2, 3);
    std::mt19937 random{seed};
    std::vector<Known> levels{{"maps/0"}};
    put("maps/0", "Tower");
    std::vector<ModCode> mods;
    const auto open = [&](const Known& level) {
        return Session{load_level(folder / level.place), {{mods}, folder / "data"}};
    };
    const auto wait = [&](Session& session, std::int64_t ticks) {
        while (ticks-- > 0) session.frame();
    };
    const auto check = [&](Known& level) {
        const Session session = open(level);
        const std::int64_t ticks = session.world().ticks();
        CAPTURE(level.place, level.least, level.most, ticks);
        REQUIRE((level.least <= ticks && ticks <= level.most));
        REQUIRE(session.best_ticks() == level.best);
        REQUIRE_FALSE(session.marks().practised);
        level.least = level.most = ticks;
    };

    for (int round = 1; round <= 60; ++round) {
        Known& level = levels[random() % levels.size()];
        const unsigned deed = random() % 8;
        const std::int64_t ticks = 1 + random() % 200;
        const fs::path elsewhere = fs::path{random() % 2 == 0 ? "maps" : "others"} / std::to_string(round);
        CAPTURE(seed, round, deed);
        if (deed <= 2) check(level);
        if (deed == 0) {
            Session session = open(level);
            wait(session, ticks);
            level.least = level.most += ticks;
        } else if (deed == 1) {
            Session session = open(level);
            const std::int64_t won = descend(session, static_cast<int>(ticks));
            level = {level.place, 0, 0, std::min(won, level.best.value_or(won))};
        } else if (deed == 2) {
            Session session = open(level);
            session.practise();
            session.seek(0);
            descend(session, 0);
        } else if (deed == 3) {
            copy(level.place, elsewhere);
            levels.push_back({elsewhere, 1, 1});
            REQUIRE(resume(elsewhere) == 0);
        } else if (deed == 4) {
            move(level.place, elsewhere);
            level.place = elsewhere;
        } else if (deed == 5) {
            put(level.place, "Tower " + std::to_string(random() % 3), with_tile(random()));
        } else if (deed == 6) {
            mods = mods.empty() ? std::vector{block_mod(), watcher_mod()} : std::vector<ModCode>{};
        } else if (const pid_t game = ::fork(); game == 0) {
            Session session = open(level);
            wait(session, ticks);
            std::this_thread::sleep_for(std::chrono::microseconds{random() % 3000});
            raise(SIGKILL);
        } else {
            waitpid(game, nullptr, 0);
            level.most += ticks;
        }
    }
    for (Known& level : levels) check(level);
}

} // namespace steeple::test::level_identity_test
