#include "support/room.hpp"

#include <steeple/colliders.hpp>

#include <catch2/catch.hpp>

namespace steeple::test::colliders_test {
using Catch::Contains;

namespace {

/// Moves a collider a little, and then ticks, `ticks` times.
void slide(World& world, const Ref<Collider>& collider, Vec2 step, int ticks) {
    for (int i = 0; i < ticks; ++i) {
        collider->move_to(collider->position() + step);
        world.tick();
    }
}

bool is_free(const World& world) {
    const Body& body = world.player()->body();
    return !world.terrain().query(hitbox(body), body.screen).blocked;
}

} // namespace

TEST_CASE("a collider is a floor with its traits, and carries whoever stands on it") {
    World world = Room{}.fill({304, 0, 8, 200}, paint::solid).world();
    const auto raft = Colliders{world}.create(Shape::box(64, 8, trait::solid | trait::slippery), {200, 200});
    const Body& body = launch(world, {220, 150}, {0, 0});
    hold(world, {}, 30);
    CHECK(body.position == Vec2{220, 174});
    CHECK(body.on_ice);

    slide(world, raft, {1, -2}, 10);
    CHECK(body.position == Vec2{230, 154});
    slide(world, raft, {-1, 6}, 10);
    CHECK(body.position == Vec2{220, 214});
    CHECK(body.grounded);

    slide(world, raft, {0, -4}, 10);
    slide(world, raft, {4, 0}, 20);
    CHECK(body.position == Vec2{286, 174}); // the wall holds it back
    raft->set_enabled(false);
    hold(world, {}, 60);
    CHECK(body.position.y == 302);
    CHECK(Colliders{world}.all().empty());
}

TEST_CASE("a collider pushes a body, and never crushes it into a wall or a ceiling") {
    World world = Room{}.fill({280, 280, 40, 48}, paint::solid).fill({0, 200, 120, 8}, paint::solid).world();
    const Body& body = world.player()->body();
    SECTION("sideways") {
        const auto ram = Colliders{world}.create(Shape::box(30, 20), {200, 308});
        slide(world, ram, {2, 0}, 10);
        CHECK(body.position == Vec2{250, 302});
        for (int i = 0; i < 20; ++i) {
            slide(world, ram, {2, 0}, 1);
            REQUIRE(is_free(world));
        }
        CHECK(body.position.y < 302);
    }
    SECTION("upward") {
        const auto lift = Colliders{world}.create(Shape::box(60, 8), {20, 260});
        world.player()->respawn({40, 234});
        for (int i = 0; i < 60; ++i) {
            slide(world, lift, {0, -1}, 1);
            REQUIRE(is_free(world));
        }
    }
}

TEST_CASE("a steep side of a collider is a slope") {
    World world = Room{}.world();
    const auto wedge = Colliders{world}.create({{{0, 0}, {100, 100}, {0, 100}}}, {100, 228});
    CHECK_FALSE(world.terrain().query({150, 252, 18, 26}, 0).blocked);
    const Collision touching = world.terrain().query({150, 253, 18, 26}, 0);
    CHECK(touching.sloped);
    CHECK(touching.normal_x == 1);
    CHECK(touching.normal_y == -1);
    CHECK(touching.collider == wedge.handle());

    const Body& body = launch(world, {120, 180}, {0, 0});
    hold(world, {}, 120);
    CHECK(body.position.x >= 200);
    CHECK(body.position.y == 302);
}

TEST_CASE("a stop test makes a collider one-way") {
    struct Ledge : BlockBehaviour {
        bool stops(BehaviourContext& context, Axis axis, const Collision& collision) override {
            const Ref<Collider> ledge{world(), collision.collider};
            const Body& body = context.body();
            return ledge && axis == Axis::y && body.velocity.y > 0 &&
                   body.position.y + 26 - body.velocity.y <= ledge->position().y + 2;
        }
    };
    World world = Room{}.world();
    world.terrain().add_behaviour<Ledge>("test.ledge");
    const auto ledge = Colliders{world}.create(Shape::box(100, 8, 0), {200, 250});
    hold(world, {.jump = true}, 30);
    hold(world, {}, 80);
    slide(world, ledge, {1, 0}, 5);
    CHECK(world.player()->position() == Vec2{236, 224});
}

TEST_CASE("a block that is off is not there, and one that closes on the player puts them out") {
    World world = Room{}.fill({200, 304, 48, 24}, paint::ice).world();
    const Colliders colliders{world};
    world.player()->respawn({210, 278});
    world.tick();
    const Snapshot on_top = world.snapshot();
    colliders.switch_block("steeple.ice", false);
    hold(world, {}, 30);
    CHECK(world.player()->position() == Vec2{210, 302});
    const World fork = world.fork();
    CHECK_FALSE(Colliders{fork}.is_block_on("steeple.ice"));

    colliders.switch_block("steeple.ice", true);
    CHECK(world.player()->position() == Vec2{210, 278});
    colliders.switch_block("steeple.ice", false);
    world.restore(on_top);
    CHECK(colliders.is_block_on("steeple.ice"));
    CHECK_THROWS_WITH(colliders.switch_block("steeple.ise", false), Contains("Did you mean 'steeple.ice'?"));
}

TEST_CASE("a bad shape is refused") {
    World world = Room{}.world();
    const Colliders colliders{world};
    CHECK_THROWS_WITH(colliders.create(Shape::box(0, 8), {}), Contains("no area"));
    CHECK_THROWS_WITH(colliders.create(Shape::box(NAN, 8), {}), Contains("corner at"));
    CHECK_THROWS_WITH(colliders.create(Shape::box(8, 8), {INFINITY, 0}), Contains("finite"));
    CHECK_THROWS_WITH(colliders.create({std::vector<Vec2>(17)}, {}), Contains("17 corners"));
    CHECK_THROWS_WITH(colliders.create({{{0, 0}, {9, 0}, {2, 2}, {0, 9}}}, {}), Contains("not convex"));
    CHECK(colliders.all().empty());
}

TEST_CASE("an upside-down body moves as the mirror image of an upright one") {
    // A ledge, a ramp and water, in a level and in its reflection about y = 0.
    Room upright{2};
    Room mirrored{2};
    mirrored.fill({0, 328, 480, 32}, {});
    const auto both = [&](Box box, Colour colour) {
        upright.fill(box, colour);
        mirrored.fill({box.x, -box.y - box.height, box.width, box.height}, colour);
    };
    both({0, 328, 480, 32}, paint::solid);
    both({0, 96, 160, 8}, paint::solid);
    both({0, 280, 480, 48}, paint::water);
    for (int i = 0; i < 10; ++i) {
        both({240 + 8 * i, 200 + 8 * i, 8, 8}, paint::slope);
        both({232, 208 + 8 * i, 16 + 8 * i, 8}, paint::solid);
    }
    both({232, 200, 8, 8}, paint::solid);

    World one = upright.world();
    World other = mirrored.world();
    const Body& up = launch(one, {100, 70}, {0, 0});
    Body& down = launch(other, {100, -96}, {0, 0});
    down.upside_down = true;
    bool slid = false;
    for (int tick = 0; tick < 260; ++tick) {
        const Buttons buttons{.right = tick >= 30 && tick < 35,
                              .jump = (tick >= 15 && tick < 33) || (tick >= 160 && tick < 200)};
        one.tick(buttons);
        other.tick(buttons);
        slid = slid || (down.knocked && down.velocity.x > 0 && down.velocity.y < 0);
        CAPTURE(tick);
        REQUIRE(down.position.x == Approx(up.position.x).margin(1));
        REQUIRE(-down.position.y - 26 == Approx(up.position.y).margin(1));
        REQUIRE(down.screen == 1 - up.screen);
    }
    CHECK(slid);
    CHECK(other.player()->progress().jumps == 2);
}

TEST_CASE("an upside-down player takes the camera along, and starts again after falling out of the top") {
    World world = Room{2}.world();
    Body& body = launch(world, {100, 100}, {0, 0});
    body.upside_down = true;
    hold(world, {}, 40);
    CHECK(body.screen == 1);
    hold(world, {}, 70);
    CHECK(body.position == Vec2{231, 302});
    CHECK_FALSE(body.upside_down);
}

} // namespace steeple::test::colliders_test
