// The bundled mods, as the real libraries.
#include "support/files.hpp"
#include "support/one_of.hpp"
#include "support/paths.hpp"
#include "support/room.hpp"
#include "support/traces.hpp"

#include <steeple/colliders.hpp>
#include <steeple/mod_loader.hpp>
#include <steeple/props.hpp>
#include <steeple/verify.hpp>

#include <catch2/catch.hpp>

#include <random>
#include <set>

namespace steeple::test::sample_mods_test {
using Catch::Contains;

namespace {

WorldOptions default_mods() { return {.mods = load_mods({{binary_dir() / "mods", true}}).code}; }
WorldOptions every_mod() { return {.mods = load_mods({{binary_dir() / "mods", false}}).code}; }
Level playground() { return load_level(source_dir() / "assets" / "levels" / "playground"); }

constexpr Colour lever{255, 64, 192}, red{208, 56, 56}, blue{56, 96, 224}, tick{56, 192, 96};

} // namespace

TEST_CASE("the mods that only add blocks are on by default, and leave the conformance traces as they are") {
    const WorldOptions options = default_mods();
    std::set<std::string> ids;
    for (const ModCode& mod : options.mods) ids.insert(mod.id());
    CHECK(ids == std::set<std::string>{"community_blocks", "conveyor", "jk_expansion_blocks", "jk_items",
                                       "jk_switch_blocks", "moving_platforms", "switch_blocks"});
    for (const auto& scene : conformance_scenes()) {
        CAPTURE(scene);
        World world{load_level(scene), options};
        REQUIRE(world.mod_failures().empty());
        CHECK(trace_difference(play_trace(world, load_inputs(scene / "inputs.tas")), read_file(scene / "trace.csv")) ==
              "");
    }
}

TEST_CASE("with every sample mod on, restoring at every tick gives the same future") {
    const auto level = std::make_shared<const Level>(playground());
    const WorldOptions options = every_mod();
    REQUIRE(options.mods.size() == 17);

    // From beside each thing in the playground, mash buttons.
    std::mt19937 random{5};
    InputFile inputs;
    for (const Vec2 start : {Vec2{130, 302},
                             {280, 302},
                             {340, 302},
                             {440, 302},
                             {30, 200},
                             {200, 200},
                             {310, 80},
                             {160, -160},
                             {220, -60},
                             {330, -300}}) {
        inputs.append({.spawn = steeple_spawn{start, true}});
        for (int span = 0; span < 12; ++span) {
            const auto bits = static_cast<std::uint32_t>(random());
            const Buttons buttons{(bits & 3U) == 0,  (bits & 3U) == 1,
                                  (bits & 28U) == 0, false,
                                  (bits & 32U) != 0, (bits & 192U) == 0 ? 1U : 0U};
            for (std::uint32_t i = 0; i <= (bits >> 8U) % 24; ++i) inputs.append({buttons});
        }
    }
    const Verification result = verify(level, options, inputs);
    CHECK((result.divergence ? result.divergence->message : "") == "");
    CHECK(result.ticks == inputs.ticks());

    World world{level, options};
    CHECK(world.mod_failures().empty());
    CHECK(world.missing_blocks().empty());
    World plain{level, default_mods()};
    CHECK(play_trace(world, inputs) != play_trace(plain, inputs));
    CHECK(world.take_reports().empty());
}

TEST_CASE("low gravity scales the pull and both moves") {
    World world = Room{}.fill({0, 0, 480, 328}, Colour{128, 255, 255}).world(default_mods());
    const Body& body = launch(world, {100, 100}, {2, 1});
    world.tick();
    CHECK(body.position == Vec2{100 + 2 * 1.1F, 100 + 1.1F});
    CHECK(body.velocity.y == 1 + 153.0F / 595 * 0.75F);
    world.player()->respawn({100, 302});
    hold(world, {.right = true}, 2);
    CHECK(body.position == Vec2{100 + 1.5F * 0.825F, 302});
}

TEST_CASE("thin snow holds the feet but allows the smallest jump") {
    World world = Room{}.fill({0, 328, 480, 8}, Colour{255, 255, 128}).world(default_mods());
    hold(world, {.right = true}, 10);
    CHECK(world.player()->position() == Vec2{231, 302});
    world.tick({.jump = true});
    hold(world, {}, 2);
    CHECK(world.player()->position().y < 302);
}

TEST_CASE("each one-way block stops one direction only") {
    const auto [channel, stopped] =
        ONE_FROM(Table<int, Vec2>{{65, {0, 1}}, {66, {1, 0}}, {67, {0, -1}}, {68, {-1, 0}}});
    for (const Vec2 direction : {Vec2{0, 1}, {1, 0}, {0, -1}, {-1, 0}}) {
        WorldOptions options = default_mods();
        options.tunables = {{"gravity", 0}};
        World world =
            Room{}.fill({200, 160, 16, 16}, Colour{static_cast<std::uint8_t>(channel), 65, 65}).world(options);
        const Vec2 middle{199, 155};
        const Body& body = launch(world, middle - direction * 40, direction * 4);
        hold(world, {}, 20);
        CAPTURE(channel, direction.x, direction.y);
        CHECK((body.position == middle + direction * 40) == !(direction == stopped));
    }
}

TEST_CASE("a warp sends the body to the tile that its colour names, on the same screen") {
    World world = Room{2}.tile(104, -200, {30, 5, 75}).world(default_mods());
    const Body& body = launch(world, {100, -210}, {9, 0});
    world.tick();
    CHECK(body.position == Vec2{240, -320});
    CHECK(body.velocity.x == 9);
}

TEST_CASE("a lever swaps red for blue each time that it is reached, and a timer swaps its own") {
    World world =
        Room{}.tile(256, 320, lever).tile(0, 0, red).tile(40, 0, blue).tile(80, 0, tick).world(default_mods());
    const auto blocks = [&](int x) { return world.terrain().query({x, 0, 8, 8}, 0).blocked; };
    CHECK((blocks(0) && !blocks(40) && blocks(80)));
    hold(world, {.right = true}, 40);
    CHECK((!blocks(0) && blocks(40)));
    hold(world, {.left = true}, 40);
    CHECK((blocks(0) && !blocks(40)));
    hold(world, {}, 69);
    CHECK(blocks(80));
    world.tick();
    CHECK_FALSE(blocks(80));
    hold(world, {}, 150);
    CHECK(blocks(80));
}

TEST_CASE("a swept body throws a lever once, and takes a warp, wherever its ticks end") {
    const float from = static_cast<float>(GENERATE(range(100, 150, 7)));
    const bool upward = ONE_OF(false, true);
    CAPTURE(from, upward);
    const auto fly_through = [&](Colour block) {
        WorldOptions options = default_mods();
        options.tunables = {{"collision.sweep", 1.0F}, {"gravity", 0.0F}};
        World world = Room{}.tile(upward ? 104 : 200, upward ? 120 : 104, block).tile(0, 0, red).world(options);
        launch(world, upward ? Vec2{100, from + 100} : Vec2{from, 100}, upward ? Vec2{0, -50} : Vec2{50, 0});
        hold(world, {}, 4);
        return world;
    };
    CHECK_FALSE(fly_through(lever).terrain().query({0, 0, 8, 8}, 0).blocked);
    const Vec2 warped = fly_through({25, 35, 75}).player()->position();
    CHECK((upward ? warped.x == 200 : warped.y == 280));
}

TEST_CASE("a platform of the playground carries the player there and back") {
    World world{playground(), default_mods()};
    world.player()->respawn({100, -146});
    hold(world, {}, 240);
    CHECK(world.player()->position() == Vec2{350, -146});
    hold(world, {}, 240);
    CHECK(world.player()->position() == Vec2{100, -146});
    CHECK(Colliders{world}.all().size() == 2 + Props{world}.all().size());
}

TEST_CASE("a bad platform is named by its place in the level") {
    Room room;
    room.level.mod_data["moving_platforms"] =
        R"({"platforms": [{"from": [0, 0], "to": [9, 9], "width": 0, "ticks": 5}]})";
    const World world = room.world(default_mods());
    REQUIRE(world.mod_failures().size() == 1);
    CHECK_THAT(world.mod_failures()[0].reason, Contains("platforms[0].width") && Contains("from 1 to 480"));
}

TEST_CASE("up turns gravity over, and the player then jumps from the ceiling") {
    World world = Room{}.fill({0, 200, 480, 8}, paint::solid).world(every_mod());
    const Body& body = world.player()->body();
    hold(world, {.up = true}, 60);
    CHECK(body.position.y == 208);
    CHECK(body.grounded);
    hold(world, {.jump = true}, 15);
    hold(world, {}, 10);
    CHECK(body.position.y > 225);
    hold(world, {}, 40);
    hold(world, {.up = true}, 60);
    CHECK(body.position.y == 302);
}

} // namespace steeple::test::sample_mods_test
