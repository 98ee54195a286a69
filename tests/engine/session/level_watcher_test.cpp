#include "support/callback.hpp"
#include "support/files.hpp"
#include "support/one_of.hpp"
#include "support/room.hpp"
#include "support/says.hpp"
#include "support/text_map.hpp"

#include <steeple/level_watcher.hpp>

#include <fstream>
#include <thread>

namespace steeple::test::level_watcher_test {
namespace fs = std::filesystem;

namespace {

void advance(Session& session, Buttons buttons, int ticks) {
    for (int i = 0; i < ticks; ++i) session.tick({buttons});
}

Vec2 position(const Session& session) { return session.world().player()->body().position; }

/// Cannot be set up for a level of more than one screen.
class Fussy : public Mod {
    void setup() override {
        if (world().terrain().level().screen_count > 1) throw Error{"it is too tall"};
    }
};

struct ReloadFixture {
    /// Runs frames until the watcher has something to say, and gives whether it reloaded.
    bool watch(int frames = 2000) {
        const std::string error = watcher.error();
        for (int frame = 0; frame < frames && watcher.error() == error; ++frame) {
            if (watcher.update(session)) return true;
            std::this_thread::sleep_for(std::chrono::milliseconds{10});
        }
        return false;
    }
    [[nodiscard]] const Level& level() const { return *session.world().level(); }

    TempFolder folder;
    fs::path map = write_file(folder / "level.txt", floor_map());
    Session session{load_level(folder.path())};
    LevelWatcher watcher{folder.path()};
};

} // namespace

TEST_CASE("another version of the level takes over in mid-jump") {
    Session session{Room{}.level};
    advance(session, {.right = true, .jump = true}, 20);
    advance(session, {}, 5);
    const Body before = session.world().player()->body();
    const std::uint64_t generation = session.world_generation();

    session.set_level(Room{}.fill({304, 0, 8, 328}, paint::solid).level);
    CHECK(position(session) == before.position);
    CHECK(session.world().player()->body().velocity == before.velocity);
    CHECK(session.world_generation() > generation);
    CHECK(session.marks().rule_modded);
    CHECK(session.first_tick() == 25);

    advance(session, {}, 100);
    CHECK(position(session).x < 304 - 18);
    const std::uint64_t end = session.world().hash();
    session.seek(25);
    session.seek(125);
    CHECK(session.world().hash() == end);
}

TEST_CASE("a moved start leaves the player in place, and is used by the next run") {
    Session session{Room{}.level};
    advance(session, {}, ONE_OF(0, 10));
    Room room;
    room.level.start.x = 40;
    room.level.tunables["walk.speed"] = 3;
    session.set_level(room.level);
    CHECK(position(session).x == 231);
    advance(session, {.right = true}, 11);
    CHECK(position(session).x == 261);
    session.new_run();
    CHECK(position(session).x == 40);
    CHECK_FALSE(session.marks().any());
}

TEST_CASE("a player whose screen is cut off falls to what is left") {
    Room tall{3};
    tall.fill({0, -392, 480, 8}, paint::solid).level.start = {100, -418};
    Session session{tall.level};
    advance(session, {}, 10);
    session.set_level(Room{}.level);
    advance(session, {}, 200);
    CHECK(position(session) == Vec2{100, 302});
    CHECK(session.world().player()->body().screen == 0);
}

TEST_CASE("a level that cannot be played changes nothing") {
    Session session{Room{}.level,
                    {.world = {.mods = {mod_from_class<Fussy>({.id = "fussy", .category = ModCategory::blocks})}}}};
    advance(session, {.left = true}, 10);
    const std::uint64_t generation = session.world_generation();
    const auto edited = [](const Callback<void, Level&>& edit) {
        Level level = Room{}.level;
        edit(level);
        return level;
    };
    CHECK_THROWS_WITH(session.set_level({}), says({"whole screens"}));
    CHECK_THROWS_WITH(session.set_level(Room{2}.level), says({"'fussy'", "too tall"}));
    CHECK_THROWS_WITH(session.set_level(edited([](Level& it) { it.tunables["gravty"] = 1; })), says({"'gravity'"}));
    CHECK_THROWS_WITH(session.set_level(edited([](Level& it) { it.named_blocks = {"a.b"}; })), says({"block 'a.b'"}));
    CHECK_THROWS_WITH(session.set_level(edited([](Level& it) { it.required_mods = {"wings"}; })), says({"'wings'"}));
    CHECK(session.world_generation() == generation);
    CHECK_FALSE(session.marks().any());
}

TEST_CASE("a record belongs to the versions of the level that it wins") {
    const TempFolder data;
    Room room;
    room.level.goals = {{0, {300, 0, 180, 360}}};
    Session session{room.level, {.data = data.path()}};
    advance(session, {.right = true}, 60);
    const auto record = session.best_ticks();
    REQUIRE(record);
    REQUIRE(session.flush());
    session.set_level(Room{room}.tile(0, 0, paint::solid).level);
    CHECK(session.best_ticks() == record);
    session.set_level(Room{room}.tile(272, 320, paint::solid).level);
    CHECK_FALSE(session.best_ticks());
    session.set_level(room.level);
    CHECK(session.best_ticks() == record);
}

TEST_CASE("saving the map, the settings or the art reloads the level") {
    ReloadFixture shop;
    advance(shop.session, {.left = true}, 21);
    CHECK_FALSE(shop.watch(25));

    write_file(shop.map, floor_map('=', 2));
    REQUIRE(shop.watch());
    CHECK(shop.level().screen_count() == 2);
    CHECK(position(shop.session).x == 201);

    write_file(shop.folder / "Level.JSON", R"({"title": "Second"})");
    REQUIRE(shop.watch());
    CHECK(shop.level().title == "Second");

    const fs::path art = write_file(shop.folder / "screens" / "midground" / "2.png", "");
    REQUIRE(shop.watch());
    CHECK(shop.level().art.at(1).midground == art);

    write_file(shop.folder / "level.txt.swp", "an editor's own file");
    CHECK_FALSE(shop.watch(25));
}

TEST_CASE("a broken save keeps the last good level, and its error lasts until it is mended") {
    ReloadFixture shop;
    write_file(shop.map, floor_map('=').substr(1));
    CHECK_FALSE(shop.watch());
    CHECK_THAT(shop.watcher.error(), says({"level.txt: line 1", "59 characters"}));
    CHECK(shop.level().tiles == parse_level_text(floor_map()).tiles);

    fs::remove(shop.map);
    CHECK_FALSE(shop.watch());
    CHECK_THAT(shop.watcher.error(), says({"no map"}));

    fs::rename(write_file(shop.folder / "draft", floor_map('=')), shop.map);
    CHECK(shop.watch());
    CHECK(shop.watcher.error() == "");
    CHECK(shop.level().tiles == parse_level_text(floor_map('=')).tiles);
}

TEST_CASE("a level's themes and their scenery are watched, and the program may refuse them") {
    const TempFolder folder;
    write_file(folder / "level.txt", floor_map());
    write_file(folder / "themes.txt", "[Scenery]\nparts\\moon.txt\n[Moat]\nlevel.bak");
    const fs::path scenery = write_file(folder / "Parts" / "Moon.txt", "good");
    Session session{load_level(folder.path())};
    LevelWatcher watcher{folder.path(), [&](const Level&) {
                             if (read_file(scenery) != "good") throw Error{"no such shape"};
                         }};
    write_file(scenery, "broken");
    for (int frame = 0; frame < 2000 && watcher.error().empty(); ++frame) {
        REQUIRE_FALSE(watcher.update(session));
        std::this_thread::sleep_for(std::chrono::milliseconds{10});
    }
    CHECK(watcher.error() == "no such shape");
}

TEST_CASE("a file is left alone while it is being written") {
    ReloadFixture shop;
    const std::string text = floor_map('*');
    std::ofstream file{shop.map};
    file << text.substr(0, 100) << std::flush;
    CHECK_FALSE(shop.watch(40));
    CHECK(shop.watcher.error() == "");
    file << text.substr(100);
    file.close();
    CHECK(shop.watch());
}

} // namespace steeple::test::level_watcher_test
