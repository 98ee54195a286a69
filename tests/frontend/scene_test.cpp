// What is drawn of a world.
#include "frontend/scene/scene.hpp"
#include "look/weather.hpp"
#include "support/one_of.hpp"
#include "support/pictures.hpp"
#include "support/process.hpp"
#include "tower.hpp"

#include <steeple/paths.hpp>

#include <catch2/catch.hpp>

namespace steeple::test::scene_test {
using Catch::Contains;

namespace {

Picture picture_of(const World& world) {
    host::Scene scene{tower::game()};
    Canvas canvas;
    scene.enter(world);
    scene.draw(canvas, world);
    return Picture::of(canvas);
}

int brightness(Pixel pixel) { return (2 * pixel.red + 5 * pixel.green + pixel.blue) / 8; }

} // namespace

TEST_CASE("in every theme, what can be stood on is brighter than the air above it") {
    World world{parse_level_text(floors_map(25))};
    for (int screen = 0; screen < world.level()->screen_count(); ++screen) {
        world.player()->body().screen = screen;
        world.player()->body().position = {-100, 0};
        const Picture picture = picture_of(world);
        const auto blocked = [&](int x, int y) {
            return world.terrain().query({x, y - screen * screen_height, 1, 1}, screen).blocked;
        };
        int edges = 0, clear_edges = 0;
        for (int y = tile_size; y < screen_height; y += tile_size)
            for (int x = 0; x < screen_width; ++x) {
                const Tile tile = world.terrain().tile(x / tile_size, y / tile_size - screen * screen_rows);
                if (!has(tile, trait::solid) || has(tile, trait::slope) || !blocked(x, y) || blocked(x, y - 1) ||
                    blocked(x, y - 4))
                    continue;
                ++edges;
                clear_edges += brightness(picture.at(x, y)) > brightness(picture.at(x, y - 1)) + 30 ? 1 : 0;
            }
        CAPTURE(screen);
        CHECK(edges > 200);
        // Motes, sand and the bell's frame lie on the rest.
        CHECK(clear_edges > edges * 9 / 10);
    }
}

TEST_CASE("a mod's blocks are drawn in their own colours, and only the solid one has a bright top") {
    World world{parse_level_text("[legend]\na = 200,40,200\nb = 40,200,40\n" +
                                 floors_map(1, "..aaaa..bbbb" + std::string(48, '.')))};
    const Picture without = picture_of(world);
    world.terrain().define_block({"test.wall", {200, 40, 200}, trait::solid});
    world.terrain().define_block({"test.mist", {40, 200, 40}});
    const Picture with = picture_of(world);

    const Pixel wall = with.at(27, 306);
    CHECK(wall.red > wall.green + 40);
    CHECK(brightness(with.at(27, 296)) > brightness(wall) + 60);
    CHECK(with.at(27, 295) == without.at(27, 295));
    CHECK(with.at(75, 306).green > without.at(75, 306).green + 20);
    CHECK(brightness(with.at(75, 296)) < brightness(with.at(75, 306)) + 40);
}

TEST_CASE("the motes show the wind that the body feels") {
    const int kind = ONE_OF(0, 195, 210, 239);
    World world{parse_level_text("[legend]\nw = " + std::to_string(kind) + ",255,0\n" +
                                 floors_map(1, "w" + std::string(59, '.')))};
    float felt = 0;
    world.trace_steps([&](const StepReport& report) {
        if (Ref<Step> { world, report.step } -> name() == "wind_velocity_update")
            felt = report.after.velocity.x - report.before.velocity.x;
    });
    float worst = 0, strongest = 0;
    for (int tick = 0; tick < 800; ++tick) {
        const float shown = tower::wind_on(world, 0);
        world.tick();
        worst = std::max(worst, std::abs(shown - felt));
        strongest = std::max(strongest, std::abs(felt));
    }
    CHECK(worst < 1e-5F);
    CHECK(strongest > 0.03F);
}

TEST_CASE("each pose looks different, and stays around the hitbox") {
    World world{parse_level_text(floors_map())};
    std::vector<std::vector<Pixel>> seen;
    for (std::uint8_t pose = STEEPLE_POSE_IDLE; pose <= STEEPLE_POSE_SPLAT; ++pose) {
        CAPTURE(+pose);
        world.player()->get<PoseComponent>()->data().pose = pose;
        const Picture picture = picture_of(world);
        const Box hero = picture.hero().value();
        CHECK((hero.x >= 231 - 8 && hero.x + hero.width <= 231 + 18 + 8));
        CHECK((hero.y >= 302 - 4 && hero.y + hero.height <= 328));
        CHECK(std::ranges::count(seen, picture.pixels) == 0);
        seen.push_back(picture.pixels);
    }
}

TEST_CASE("run --screenshot draws the last tick without a display") {
    const TempFolder folder;
    const auto inputs = write_file(folder / "walk.tas", "41,R\n");
    const auto level = write_file(folder / "level.txt", floors_map());
    const auto shoot = [&](const std::filesystem::path& file) {
        return run_steeple({"run", level, "--no-mods", "--inputs", inputs, "--screenshot", file},
                           {.environment = {{"DISPLAY", std::nullopt}}});
    };
    REQUIRE(shoot(folder / "shot.png").status == 0);
    const Picture picture = Picture::load(folder / "shot.png");
    CHECK((picture.width == 480 && picture.height == 360));
    CHECK(picture.hero().value().x == Approx(231 + 60).margin(3));

    const ProcessResult refused = shoot(folder / "missing" / "shot.png");
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, Contains("shot.png: the screenshot cannot be written"));
    CHECK(shoot(inputs).status == 2);
    CHECK(read_file(inputs) == "41,R\n");
}

} // namespace steeple::test::scene_test
