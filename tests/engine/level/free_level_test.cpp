#include "frontend/scene/camera.hpp"
#include "support/files.hpp"
#include "support/one_of.hpp"
#include "support/picture_files.hpp"
#include "support/room.hpp"
#include "support/says.hpp"
#include "support/text_map.hpp"

#include <steeple/level_tools.hpp>
#include <steeple/props.hpp>
#include <steeple/solver.hpp>
#include <steeple/steeple.hpp>
#include <steeple/verify.hpp>

#include <catch2/catch.hpp>
#include <fmt/format.h>

#include <random>

namespace steeple::test::free_level_test {

namespace {

/// With a floor four tiles thick.
std::string open_field(int columns, int rows) {
    std::string text;
    for (int row = 0; row < rows; ++row) text += std::string(columns, row < rows - 4 ? '.' : '#') + "\n";
    return text;
}

struct Field : TempFolder {
    Level load(const std::string& map, const std::string& settings = "") const {
        write_file(path() / "level.txt", map);
        write_file(path() / "level.json", R"({"layout": "free")" + settings + "}");
        return load_level(path());
    }
};

} // namespace

TEST_CASE_METHOD(Field, "a free level is one screen, with its own edges") {
    World world{load(open_field(200, 100), R"(, "start": {"x": 1500, "y": 742}, "goal": {"x": 1580, "y": 700})")};
    CHECK(world.terrain().level().screen_count == 1);
    CHECK(world.terrain().level().width == 1600);
    hold(world, {.right = true}, 200);
    CHECK(world.player()->body().position == Vec2{1591, 742});
    CHECK(world.player()->progress().won);
}

TEST_CASE_METHOD(Field, "a player who falls out of a free level starts again") {
    World world{load(open_field(100, 120), R"(, "start": {"x": 20, "y": 902})")};
    launch(world, {300, 1000}, {0, 10});
    hold(world, {}, 20);
    CHECK(world.player()->body().position.y > 1100);
    hold(world, {}, 20);
    CHECK(world.player()->body().position == Vec2{20, 902});
}

TEST_CASE("a free level answers every query as a classic screen does") {
    std::mt19937 random{7};
    const std::array colours{paint::solid, paint::ice, paint::slope, paint::sand, paint::water, paint::quark};
    Room room;
    for (MapTile& tile : room.level.tiles)
        if (random() % 6 == 0) tile = MapTile{colours[random() % colours.size()]};
    Level wide = room.level;
    wide.free_columns = screen_columns;
    const World classic = room.world(), free{wide};
    for (int i = 0; i < 3000; ++i) {
        const Box box{int(random() % 540) - 40, int(random() % 420) - 40, int(random() % 30) + 1,
                      int(random() % 30) + 1};
        const auto answer = [&](const World& world) {
            const Collision it = world.terrain().query(box, 0);
            return std::tuple{it.held.blocks, it.overlaps.traits, it.blocked, it.sloped, it.normal_x, it.normal_y};
        };
        REQUIRE((answer(classic) == answer(free)));
    }
}

TEST_CASE_METHOD(Field, "a free level may be 4096 by 1024 tiles, and its limits are named") {
    const World world{load(open_field(4096, 1024))};
    CHECK(world.terrain().query({32760, 8170, 8, 8}, 0).blocked);
    CHECK_THROWS_WITH(load(open_field(8193, 5)), says({"level.txt", "8193 x 5", "8192"}));
    CHECK_THROWS_WITH(load("....\n...\n"), says({"line 2", "exactly 4"}));
}

TEST_CASE("what release 0.1.0 left to other tools in level.json gets a message, and opens") {
    const TempFolder folder;
    write_file(folder / "level.txt", floor_map());
    const std::string entry =
        ONE_OF(R"("layout": "tall")", R"("layout": {"a": 1})", R"("layouts": 1)", R"("entitles": 1)",
               R"("entities": {"a": 1})", R"("entities": ["bat"])", R"("entities": [{"type": "bat"}])");
    write_file(folder / "level.json", "{" + entry + "}");
    World world{load_level(folder.path())};
    CHECK_THAT(world.take_reports().at(0), says({"level.json", entry.substr(1, 6), "ignored"}));
}

TEST_CASE_METHOD(Field, "props, the solver, check, convert and verify work far from the first screen") {
    std::string map = open_field(150, 110);
    for (int row = 98; row < 106; ++row) map.replace(row * 151 + 130, 20, 20, '#');
    const auto level = std::make_shared<const Level>(
        load(map, R"(, "start": {"x": 900, "y": 822}, "goal": {"x": 1060, "y": 740, "height": 44},
        "props": [{"kind": "crate", "at": [700, 800], "size": [24, 24]}])"));
    World world{level};
    const Solution solution = solve(world, {.threads = 1});
    REQUIRE(solution.verdict == SolveVerdict::solved);
    const Verification proof = verify(level, {}, solution.route);
    CHECK((proof.won_at && !proof.divergence));
    hold(world, {}, 120);
    CHECK(Props{world}.all().at(0)->motion().position.y == Approx(836).margin(1));
    CHECK(check_level(path()).mistakes.empty());

    const TempFolder other;
    convert_level(path(), other.path(), {.format = MapFormat::strip});
    const Level again = load_level(other.path());
    CHECK((again.source.extension() == ".png" && again.columns() == 150 && again.tiles == level->tiles));
}

TEST_CASE_METHOD(Field, "the camera eases after the player, stays in the level, and can be steered") {
    World world{load(open_field(400, 100), R"(, "start": {"x": 1000, "y": 742})")};
    host::Camera camera{{640, 360}};
    camera.settle(world);
    CHECK(camera.view(world).x == 1009 - 320);
    CHECK(camera.view(world).y == 800 - 360);

    world.entities().spawn("camera")->set_position({1109, 755});
    camera.tick(world);
    CHECK(camera.view(world).x == Approx(1019 - 320).margin(1));
    for (int i = 0; i < 100; ++i) camera.tick(world);
    CHECK(camera.view(world).x == 1109 - 320);
}

} // namespace steeple::test::free_level_test
