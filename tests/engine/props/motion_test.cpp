// How solid props move, and how they and the player treat each other.
#include "support/one_of.hpp"
#include "support/props_fixture.hpp"

#include <catch2/catch.hpp>

#include <cmath>

namespace steeple::test::motion_test {
namespace {

constexpr float degree = 3.14159265F / 180;
constexpr auto one_crate = R"([{"kind": "crate", "name": "crate", "at": [280, 328], "size": [24, 24]}])";
constexpr auto a_pendulum =
    R"([{"kind": "pendulum", "name": "swing", "at": [240, 60], "length": 160, "size": [56, 8]}])";
constexpr auto a_seesaw = R"([{"kind": "seesaw", "name": "plank", "at": [120, 300], "size": [128, 6]}])";

std::array<int, 4> bounds(const Ref<Prop>& it) {
    const Box box = it->collider()->bounds();
    return {box.x, box.y, box.width, box.height};
}

/// Drops the player onto the middle of a prop's top, or `aside` pixels from there.
Body& put_on(World& world, const Ref<Prop>& it, float aside = 0) {
    const auto top = static_cast<float>(it->collider()->bounds().y);
    return launch(world, {it->motion().position.x + aside - 9, top - 27}, {0, 1});
}

} // namespace

TEST_CASE("a crate rests flush on the floor, falls asleep, and is stood on") {
    World world = with_props(Room{}, one_crate);
    const auto crate = prop(world, "crate");
    hold(world, {}, 40);
    CHECK_FALSE(crate->awake());
    const Body& body = launch(world, {271, 200}, {0, 0});
    hold(world, {}, 90);
    CHECK(bounds(crate) == std::array{268, 304, 24, 24});
    CHECK(body.position == Vec2{271, 278});
    CHECK(stands_on(world, crate));
    CHECK_FALSE(crate->awake());
}

TEST_CASE("the player pushes a crate along a long floor, and it catches on no seam") {
    // With a ragged underside, on the first screen or a high one.
    const int screen = ONE_OF(0, 39);
    const int way = ONE_OF(1, -1);
    const int floor = 328 - 360 * screen;
    Room room{screen + 1};
    room.fill({0, floor, 480, 8}, paint::solid);
    for (int x = 0; x < 480; x += 24) room.tile(x, floor + 8, paint::solid);
    World world = room.world();
    const auto x = static_cast<float>(240 - 190 * way);
    const auto crate = Props{world}.create(PropShape::box(24, 24), {.position = {x, static_cast<float>(floor - 12)}});
    world.player()->respawn({x - 9 - 22 * static_cast<float>(way), static_cast<float>(floor - 26)});

    const Buttons walk{.left = way<0, .right = way> 0};
    hold(world, walk, 20);
    for (int tick = 0; tick < 370; ++tick) {
        world.tick(walk);
        CAPTURE(screen, way, tick);
        REQUIRE(crate->motion().velocity.x * static_cast<float>(way) > 0.6F);
        REQUIRE(bounds(crate)[1] == floor - 24);
        REQUIRE(bounds(crate)[3] == 24);
    }
    CHECK(std::abs(crate->motion().position.x - x) > 360);
}

TEST_CASE("a crate that is sent sliding over ice with patches of stone loses speed only to friction") {
    World world =
        Room{}.fill({0, 200, 480, 8}, paint::ice).tile(160, 200, paint::solid).tile(320, 200, paint::solid).world();
    const auto crate = Props{world}.create(PropShape::box(24, 24), {.position = {20, 188}, .velocity = {5, 0}});
    for (float speed = 5; crate->motion().position.x < 440;) {
        world.tick();
        REQUIRE(std::exchange(speed, crate->motion().velocity.x) - crate->motion().velocity.x < 0.16F);
        REQUIRE(speed > 1);
    }
}

TEST_CASE("a stack of three stands through a minute of play") {
    World world = with_props(Room{}, R"([{"kind": "crate", "name": "a", "at": [100, 328], "size": [24, 24]},
                                         {"kind": "crate", "name": "b", "at": [102, 304], "size": [24, 24]},
                                         {"kind": "crate", "name": "c", "at": [99, 280], "size": [24, 24]}])");
    const auto top = prop(world, "c");
    put_on(world, top);
    int awake_ticks = 0;
    for (int tick = 0; tick < 3600; ++tick) {
        const int phase = tick % 60; // a hop, a step each way, and no time for it to sleep
        world.tick({.left = phase == 40 || phase == 41, .right = phase == 50 || phase == 51, .jump = phase < 12});
        awake_ticks += top->awake() ? 1 : 0;
        if (tick % 600 == 599) put_on(world, top);
    }
    CHECK(awake_ticks > 3500);
    for (const auto& [name, x, y] : {std::tuple{"a", 100, 316}, {"b", 102, 292}, {"c", 99, 268}}) {
        CHECK(prop(world, name)->motion().position.x == Approx(x).margin(1.5));
        CHECK(prop(world, name)->motion().position.y == Approx(y).margin(0.5));
    }
}

TEST_CASE("a stack of six that is kept awake does not creep") {
    World world = Room{}.world();
    Ref<Prop> top;
    for (const float y : {316.0F, 292.0F, 268.0F, 244.0F, 220.0F, 196.0F})
        top = Props{world}.create(PropShape::box(24, 24), {.position = {100 + std::fmod(y, 5.0F), y}});
    for (int tick = 0; tick < 1800; ++tick) {
        top->apply_impulse({});
        world.tick();
    }
    CHECK(top->motion().position.x == Approx(101).margin(0.5));
}

TEST_CASE("a crate is pushed or knocked off a ledge, and comes to rest below") {
    const Room room = Room{}.fill({160, 200, 136, 8}, paint::solid);
    World world = with_props(room, R"([{"kind": "crate", "name": "crate", "at": [280, 200], "size": [24, 24]}])");
    const auto crate = prop(world, "crate");
    hold(world, {}, 40);
    SECTION("pushed") {
        world.player()->respawn({230, 174});
        hold(world, {.right = true}, 36);
    }
    SECTION("knocked, and the player bounces off") {
        const Body& body = launch(world, {240, 168}, {3.5F, -1});
        hold(world, {}, 6);
        CHECK(body.velocity.x == -1.75F);
    }
    hold(world, {}, 240);
    CHECK(bounds(crate)[1] == 304);
    CHECK_FALSE(crate->awake());
}

TEST_CASE("a heavy crate does not budge") {
    World world =
        with_props(Room{}, R"([{"kind": "crate", "name": "c", "at": [280, 328], "size": [24, 24], "mass": 20}])");
    hold(world, {.right = true}, 200);
    CHECK(bounds(prop(world, "c"))[0] == 268);
}

TEST_CASE("props slide and roll down slopes") {
    Room room;
    for (int step = 0; step < 12; ++step)
        room.fill({0, 232 + 8 * step, 8 * step + 8, 8}, paint::solid).tile(8 * step + 8, 232 + 8 * step, paint::slope);
    World world = room.world();
    world.player()->respawn({440, 302});
    const auto it = Props{world}.create(ONE_OF(PropShape::box(16, 16), PropShape::circle(8)), {.position = {30, 220}});
    for (int tick = 0; tick < 200; ++tick) {
        world.tick();
        const Vec2 at = it->motion().position;
        REQUIRE(at.y < std::min(224 + at.x - 10, 321.0F));
    }
    CHECK(it->motion().position.x > 96);
}

TEST_CASE("a pendulum carries its rider, and keeps its swing") {
    World world = with_props(Room{}, a_pendulum);
    const auto swing = prop(world, "swing");
    const Body& body = put_on(world, swing);
    hold(world, {}, 10);
    const int seat = hitbox(body).x - bounds(swing)[0];
    float widest = 0;
    for (int tick = 0; tick < 1200; ++tick) {
        world.tick();
        REQUIRE(stands_on(world, swing));
        REQUIRE(hitbox(body).x - bounds(swing)[0] == seat);
        if (tick > 1000) widest = std::max(widest, swing->motion().position.x - 240);
    }
    CHECK(widest == Approx(160 * std::sin(25 * degree)).margin(3));
}

TEST_CASE("a pendulum waits while the player is far away") {
    World world = with_props(Room{4}.fill({0, -800, 480, 8}, paint::solid), a_pendulum);
    world.player()->respawn({100, -826});
    const PropMotion before = prop(world, "swing")->motion();
    hold(world, {}, 50);
    CHECK(prop(world, "swing")->motion() == before);
    launch(world, {20, -300}, {});
    hold(world, {}, 50);
    CHECK(prop(world, "swing")->motion().position.x > before.position.x + 10);
}

TEST_CASE("a see-saw tips under the player, who can walk up it and tip it back") {
    World world = with_props(Room{}, a_seesaw);
    const auto plank = prop(world, "plank");
    const Body& body = put_on(world, plank, -45);
    hold(world, {}, 90);
    CHECK(plank->motion().angle == Approx(-18 * degree).margin(2.1 * degree));
    CHECK_FALSE(plank->awake());
    for (int tick = 0; tick < 60; ++tick) {
        world.tick({.right = true});
        REQUIRE(stands_on(world, plank));
    }
    CHECK(body.position.x > 150);
    hold(world, {}, 90);
    CHECK(plank->motion().angle == Approx(18 * degree).margin(2.1 * degree));

    hold(world, {.left = true, .jump = true}, 20);
    hold(world, {}, 5);
    CHECK(body.velocity.x == -3.5F); // the rise of the plank is no wall
}

TEST_CASE("a landing on a see-saw throws what lies on its other end") {
    World world =
        with_props(Room{}, R"([{"kind": "seesaw", "name": "plank", "at": [120, 300], "size": [128, 6], "angle": 18},
        {"kind": "crate", "name": "crate", "at": [166, 308], "size": [12, 12], "mass": 0.3}])");
    hold(world, {}, 60);
    launch(world, {60, 100}, {});
    float highest = 360;
    for (int tick = 0; tick < 100; ++tick) {
        world.tick();
        highest = std::min(highest, prop(world, "crate")->motion().position.y);
    }
    CHECK(highest < 270);
}

TEST_CASE("the player is never crushed") {
    const Room room = Room{}.fill({280, 200, 40, 128}, paint::solid);
    SECTION("a pendulum shoves the player to a wall, and stops there") {
        World world = with_props(room, R"([{"kind": "pendulum", "at": [250, 112], "length": 200, "size": [40, 16],
                                            "swing": 40, "mass": 30}])");
        for (int tick = 0; tick < 400; ++tick) {
            world.tick();
            REQUIRE(is_free(world));
        }
        CHECK(world.player()->position() == Vec2{262, 302});
    }
    SECTION("a crate lands on the player's head, and falls when the player walks off") {
        World world =
            with_props(room, R"([{"kind": "crate", "name": "c", "at": [240, 100], "size": [24, 24], "mass": 5}])");
        hold(world, {}, 150);
        CHECK(world.player()->position() == Vec2{231, 302});
        CHECK(bounds(prop(world, "c"))[1] == 278);
        for (int tick = 0; tick < 150; ++tick) {
            world.tick({.left = true});
            REQUIRE(is_free(world));
        }
        CHECK(bounds(prop(world, "c"))[1] == 304);
    }
}

TEST_CASE("a sleeping prop falls when what it lies on goes") {
    World world = Room{}.fill({40, 200, 80, 8}, paint::snow).world();
    const Props props{world};
    const auto shelf = Colliders{world}.create(Shape::box(80, 8), {340, 200});
    const auto on_tiles = props.create(PropShape::box(16, 16), {.position = {80, 192}});
    const auto on_shelf = props.create(PropShape::box(16, 16), {.position = {380, 192}});
    const auto under = props.create(PropShape::box(16, 16), {.position = {160, 320}});
    const auto on_prop = props.create(PropShape::box(16, 16), {.position = {160, 304}});
    const auto hung = props.create(PropShape::box(16, 16), {.position = {300, 192}});
    const auto rope = props.join(RopeJoint{.prop = hung, .anchor = {300, 192}, .to_anchor = {300, 100}});
    hold(world, {}, 60);
    for (const auto& it : {on_tiles, on_shelf, on_prop, hung}) CHECK((!it->awake() && bounds(it)[1] < 300));

    Colliders{world}.switch_block(world.terrain().tile(5, 25).block, false);
    shelf->destroy();
    under->set_enabled(false);
    rope->destroy();
    hold(world, {}, 90);
    for (const auto& it : {on_tiles, on_shelf, on_prop, hung}) CHECK(bounds(it)[1] == 312);
}

TEST_CASE("a prop sinks slowly in water, stays on the screen, and is switched off below the level") {
    World world = Room{}.fill({0, 96, 80, 232}, paint::water).fill({400, 328, 80, 32}, {}).world();
    const Props props{world};
    const auto wet = props.create(PropShape::box(16, 16), {.position = {40, 120}});
    const auto dry = props.create(PropShape::box(6, 6), {.position = {440, 120}, .velocity = {1000, 0}});
    hold(world, {}, 30);
    CHECK(wet->motion().position.y < 170);
    CHECK(dry->motion().position.y > 170);
    CHECK(dry->motion().position.x < 480);
    hold(world, {}, 100);
    CHECK_FALSE(dry->enabled());
}

TEST_CASE("a prop tells what it touches and leaves") {
    World world = Room{}.world();
    const auto crate = Props{world}.create(PropShape::box(24, 24), {.position = {300, 280}});
    std::vector<std::string> heard;
    int cues = 0;
    const auto play = [&](Buttons buttons, int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            world.tick(buttons);
            for (const Cue& cue : world.cues()) cues += cue.name.id == cue::prop_hit.id ? 1 : 0;
            for (const steeple_event& event : world.emitted())
                if (event.subject == crate.handle())
                    heard.push_back(std::string{event.name.text} +
                                    (event.other == world.player().handle() ? " player " : " level ") +
                                    std::to_string(std::lround(event.value)));
        }
    };
    play({}, 60);
    play({.right = true}, 60);
    play({.left = true}, 30);
    CHECK(heard == std::vector<std::string>{"prop_touch level 4", "prop_touch player 2", "prop_part player 0"});
    CHECK(cues == 1);
}

TEST_CASE("an impulse off the middle turns a prop, and a joint ends with either of its props") {
    World world = Room{}.world();
    const Props props{world};
    PropShape bar = PropShape::box(48, 8);
    bar.mass = 2;
    const auto first = props.create(bar, {.position = {100, 100}});
    first->apply_impulse({0, 2}, Vec2{124, 100});
    CHECK(first->motion().velocity == Vec2{0, 1});
    CHECK(first->motion().spin == Approx(24 * 2 / (2 * (48 * 48 + 8 * 8) / 12.0)));

    const auto second = props.create(bar, {.position = {144, 100}});
    props.join(Hinge{.prop = first, .pin = {78, 100}});
    props.join(Hinge{.prop = second, .to = first, .pin = {122, 100}});
    hold(world, {}, 45);
    CHECK(second->motion().position.y > 120);
    for (const steeple_joint& joint : props.joints())
        CHECK(std::hypot(joint.anchor.x - joint.to_anchor.x, joint.anchor.y - joint.to_anchor.y) < 0.3F);
    CHECK(props.of(second->collider()) == second);
    first->destroy();
    CHECK(props.joints().empty());
    CHECK(Colliders{world}.all().size() == 1);
}

} // namespace steeple::test::motion_test
