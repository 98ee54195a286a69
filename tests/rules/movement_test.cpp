// The rules of docs/movement.md that the conformance traces do not pin.
#include "support/one_of.hpp"
#include "support/room.hpp"

#include <catch2/catch.hpp>

namespace steeple::test::movement_test {
using Catch::Contains;

namespace {

const WorldOptions sweeping{.tunables = {{"collision.sweep", 1}}};

int count_cues(World& world, Name name, int ticks) {
    int count = 0;
    for (int i = 0; i < ticks; ++i) {
        world.tick();
        for (const Cue& cue : world.cues()) count += cue.name.id == name.id ? 1 : 0;
    }
    return count;
}

} // namespace

TEST_CASE("the constants have the classic bits") {
    const World world;
    CHECK(std::bit_cast<std::uint32_t>(world.tunables().get("gravity")) == 0x3E83A83BU);
    CHECK(std::bit_cast<std::uint32_t>(world.tunables().get("jump.velocity")) == 0xC10BE2BFU);
}

TEST_CASE("a full jump rises 153 pixels and lands 245 on") {
    World world = Room{}.world();
    world.player()->respawn({100, 302});
    const Body& body = world.player()->body();
    hold(world, {.right = true, .jump = true}, 35);
    world.tick({.right = true});
    float top = body.position.y;
    int flight = 0;
    do {
        world.tick();
        top = std::min(top, body.position.y);
    } while (++flight < 200 && !body.grounded);
    CHECK(302 - to_pixel(top) == 153);
    CHECK(flight == 70);
    CHECK(body.position.x == 345);
    CHECK(world.player()->progress().jumps == 1);
}

TEST_CASE("a drop of 190 pixels splats and one of 189 does not") {
    const int height = ONE_OF(189, 190);
    World world = Room{}.world();
    launch(world, {100, static_cast<float>(302 - height)}, {0, 0});
    CHECK(count_cues(world, cue::splat, 80) == height - 189);
    CHECK(world.player()->progress().splats == height - 189);
}

TEST_CASE("landing, bumping and crossing the water's surface each give one cue") {
    World world = Room{}.fill({200, 0, 8, 328}, paint::solid).fill({0, 280, 200, 48}, paint::water).world();
    launch(world, {170, 200}, {3, 0});
    const Snapshot start = world.snapshot();
    for (const Name name : {cue::bump, cue::splash, cue::land}) {
        world.restore(start);
        CHECK(count_cues(world, name, 120) == 1);
    }
}

TEST_CASE("a bottom-left slope collides like a bottom-right one unless slope.classic is off") {
    World world = Room{}.tile(80, 80, paint::slope).tile(88, 80, paint::fake).tile(80, 72, paint::fake).world();
    const Box grazing_lower_left{80 + 2 - 18, 80 + 6, 18, 26};
    const Box grazing_right{80 + 6, 80 + 6, 18, 26};
    CHECK(world.terrain().tile(10, 10).normal_x == -1);
    CHECK(world.terrain().tile(10, 10).normal_y == 1);
    CHECK(world.terrain().query(grazing_lower_left, 0).blocked);
    CHECK_FALSE(world.terrain().query(grazing_right, 0).blocked);
    world.tunables().set("slope.classic", 0);
    CHECK_FALSE(world.terrain().query(grazing_lower_left, 0).blocked);
    CHECK(world.terrain().query(grazing_right, 0).blocked);
}

TEST_CASE("slopes take support from the level's sides and from other screens, but not from beyond the level") {
    Room room{2};
    room.tile(0, -8, paint::slope).tile(0, 0, paint::solid).tile(472, -360, paint::slope).tile(80, 80, paint::slope);
    const World world = room.world();
    CHECK(world.terrain().tile(0, -1).normal_x == 1);
    CHECK(world.terrain().tile(59, -45).normal_x == 0);
    CHECK_FALSE(world.terrain().query({76, 76, 18, 26}, 0).blocked);
}

TEST_CASE("a query across two screens follows the classic rules") {
    Room room{2};
    room.tile(80, 0, paint::water).tile(88, 0, paint::sand).tile(80, -8, paint::no_wind);
    const Box across{80, -10, 18, 26};
    const Collision from_above = room.world().terrain().query(across, 1);
    CHECK(from_above.held.traits == (trait::windless | trait::sinking | trait::supports_slopes));
    CHECK(has(from_above.overlaps, trait::liquid));

    const Collision under_ice = room.tile(88, -8, paint::ice).world().terrain().query(across, 0);
    CHECK(under_ice.blocked);
    CHECK(has(under_ice.held, trait::sinking));
    CHECK_FALSE(has(under_ice.held, trait::liquid));
    CHECK_FALSE(has(under_ice.on_screen, trait::slippery));
}

TEST_CASE("each kind of wind pushes as its red channel says, and the last marker wins") {
    const auto [kind, push] =
        ONE_FROM(Table<int, float>{{0, 0.1F}, {195, 0.05F}, {208, -0.0125F}, {239, 0.2F}, {240, 0.1F}});
    World world = Room{}.tile(0, 0, {224, 255, 0}).tile(0, 8, {static_cast<std::uint8_t>(kind), 255, 0}).world();
    world.tick();
    CHECK(world.player()->body().last_velocity.x == push);
}

TEST_CASE("a lone exit serves both sides, and teleport.truncate keeps the fraction") {
    const bool truncates = ONE_OF(true, false);
    World world = Room{3}.tile(0, 0, {3, 0, 255}).world({.tunables = {{"teleport.truncate", truncates ? 1 : 0}}});
    const Body& body = launch(world, {471, 100.5F}, {3, 0});
    world.tick();
    CHECK(body.position == Vec2{-6, truncates ? -620 : -619.5F});
    CHECK(body.screen == 2);
}

TEST_CASE("the goal needs the ground, the screen and the middle of the hitbox") {
    const auto [x, wins] = ONE_FROM(Table<float, bool>{{290, false}, {291, true}, {310.9F, true}, {311, false}});
    Room room{2};
    room.fill({0, -32, 480, 8}, paint::solid).level.goals = {{1, {300, 0, 20, 360}}};
    World world = room.world();
    world.player()->respawn({x, 302});
    hold(world, {}, 2);
    launch(world, {x, -200}, {0, 0});
    hold(world, {}, 5);
    CHECK_FALSE(world.player()->progress().won);
    hold(world, {}, 60);
    CHECK(world.player()->progress().won == wins);
}

TEST_CASE("a sweep stops a fast body at a thin wall and touches what it passes") {
    Room room;
    room.fill({400, 0, 8, 328}, paint::solid).fill({200, 0, 8, 328}, paint::water);
    World classic = room.world();
    launch(classic, {0, 100}, {500, 0});
    classic.tick();
    CHECK(classic.player()->position().x == 471);

    World world = room.world(sweeping);
    const Body& body = launch(world, {0, 100}, {500, 0});
    world.tick();
    CHECK(body.position.x == 382);
    CHECK(body.velocity.x == -250);
    CHECK(has(body.collisions.pre_resolution, trait::liquid));
}

TEST_CASE("a sweep finds a ceiling or a floor screens away") {
    World world = Room{6}.fill({0, -1400, 480, 8}, paint::solid).world(sweeping);
    const float speed = ONE_OF(2000.0F, 1e30F);
    const Body& body = launch(world, {100, 250}, {0, -speed});
    world.tick();
    CHECK(body.position.y == -1392);
    launch(world, {100, -1300}, {0, speed});
    world.tick();
    CHECK(body.position.y == 302);
    CHECK(body.grounded);
    CHECK(body.screen == 0);
}

TEST_CASE("a body stuck in a tile for 60 ticks is put in the nearest free place") {
    World world = Room{}.fill({96, 96, 80, 160}, paint::solid).world();
    const Body& body = launch(world, {100, 150}, {0, 0});
    hold(world, {}, 59);
    CHECK(body.position == Vec2{100, 150});
    world.tick();
    CHECK(body.position == Vec2{78, 150});
}

TEST_CASE("backing off gives up after three screens") {
    // A query sees three screens, so only a block of that height can outlast the backing off.
    World world = Room{5}.fill({96, -1440, 80, 1768}, paint::solid).world();
    player_body(world)->register_before("resolve_y_collision", "test.bury", [](BehaviourContext& context) {
        context.body().position = {100, -2};
        context.body().screen = 2;
    });
    launch(world, {300, 200}, {0, 5});
    world.tick();
    CHECK(world.player()->position() == Vec2{78, -2});
}

TEST_CASE("falling out of the level makes a fresh player at the start") {
    World world = Room{}.fill({0, 328, 80, 32}, {}).world();
    const Body& body = launch(world, {10, 705}, {0, 10});
    world.tick();
    CHECK(body.position.y == 715);
    world.tick();
    CHECK(body.position == Vec2{231, 302});
    CHECK(body.velocity == Vec2{0, 0.26F});
    CHECK(body.last_velocity == Vec2{0, 0});
    CHECK(body.grounded);
}

TEST_CASE("a level's tunables give way to the caller's, and a typo is an error") {
    Room room;
    room.level.tunables = {{"walk.speed", 2}, {"player.width", 10}, {"absent_mod.power", 1}};
    World world = room.world({.tunables = {{"walk.speed", 4}}});
    hold(world, {.right = true}, 2);
    CHECK(world.player()->position().x == 235);
    CHECK(world.player()->body().width == 10);
    CHECK_THAT(world.take_reports().at(0), Contains("'absent_mod.power' is ignored"));

    CHECK_THROWS_WITH(room.world({.tunables = {{"absent_mod.power", 4}}}), Contains("no tunable"));
    room.level.tunables = {{"slope.clasic", 0}};
    CHECK_THROWS_WITH(room.world(), Contains("Did you mean 'slope.classic'?"));
}

} // namespace steeple::test::movement_test
