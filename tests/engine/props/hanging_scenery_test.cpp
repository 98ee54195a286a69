// Scenery, and how props are drawn.
#include "frontend/scene/props_view.hpp"
#include "props/scenery.hpp"
#include "support/files.hpp"
#include "support/one_of.hpp"
#include "support/props_fixture.hpp"
#include "support/traces.hpp"

#include <catch2/catch.hpp>

#include <cmath>

namespace steeple::test::hanging_scenery_test {
using host::physics::scenery_on;
using host::physics::ScreenScenery;

namespace {

void play(World& world, ScreenScenery& scenery, Buttons buttons, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        world.tick(buttons);
        scenery.tick(world);
    }
}

Vec2 end_of(const ScreenScenery& scenery) { return scenery.items().at(0).pieces.back().position; }

/// The left, top, right and bottom of what is drawn on a black screen.
std::array<int, 4> drawn_extent(host::PropsView& view, const World& world, int screen = 0) {
    Canvas canvas;
    canvas.fill(whole_screen, rgb(0x000000));
    view.draw(canvas, world, {0, -screen * screen_height, screen_width, screen_height});
    std::array<int, 4> extent{screen_width, screen_height, 0, 0};
    canvas.for_each_pixel(whole_screen, [&](int x, int y, const Pixel& pixel) {
        if (pixel != rgb(0x000000))
            extent = {std::min(extent[0], x), std::min(extent[1], y), std::max(extent[2], x + 1),
                      std::max(extent[3], y + 1)};
    });
    return extent;
}

} // namespace

TEST_CASE("scenery that is shown changes neither the conformance traces nor any hash") {
    for (const auto& scene : conformance_scenes()) {
        CAPTURE(scene);
        Level level = load_level(scene);
        World bare{level};
        level.mod_data["props"] = R"([{"kind": "chain", "at": [240, 8], "length": 312},
            {"kind": "rope", "at": [8, 280], "to": [470, 280]}, {"kind": "lantern", "at": [200, 200], "length": 100},
            {"kind": "banner", "at": [280, 250], "size": [16, 64]}, {"kind": "debris", "at": [240, 328], "count": 12}])";
        const InputFile inputs = load_inputs(scene / "inputs.tas");
        World world{level};
        CHECK(trace_difference(play_trace(world, inputs), read_file(scene / "trace.csv")) == "");

        World shown{level};
        Props{shown}.add({.kind = SceneryKind::lantern, .at = {260, 250}});
        host::PropsView view;
        for (const InputSpan& span : inputs.spans) {
            for (int tick = 0; tick < span.ticks; ++tick) {
                apply(bare, span.input);
                apply(shown, span.input);
                if (shown.ticks() < 400) view.tick(shown, whole_screen);
            }
        }
        CHECK(shown.hash() == bare.hash());
    }
}

TEST_CASE("what hangs is still until the player passes, swings, and comes to rest") {
    World world = Room{}.world();
    const auto kind = ONE_OF(SceneryKind::chain, SceneryKind::rope, SceneryKind::lantern, SceneryKind::banner);
    Props{world}.add({.kind = kind, .at = {280, 220}, .length = 96});
    ScreenScenery scenery{world, 0, scenery_on(world, 0)};
    play(world, scenery, {}, 30);
    CHECK(end_of(scenery).x == 280);
    CHECK(end_of(scenery).y == Approx(316).margin(0.5));
    play(world, scenery, {.right = true}, 40);
    CHECK(end_of(scenery).x > 290);
    play(world, scenery, {}, 1200);
    CHECK(end_of(scenery).x == Approx(280).margin(0.5));
}

TEST_CASE("the wind blows a banner its own way") {
    const auto [marker, way] = ONE_FROM(Table<std::uint8_t, float>{{215, -1}, {231, 1}});
    World world = Room{}.tile(0, 0, {marker, 255, 0}).world();
    Props{world}.add({.kind = SceneryKind::banner, .at = {100, 100}});
    ScreenScenery scenery{world, 0, scenery_on(world, 0)};
    play(world, scenery, {}, 120);
    CHECK((end_of(scenery).x - 100) * way > 10);
}

TEST_CASE("debris slides down a slope, lies on the floor, and is kicked along") {
    Room room;
    for (int step = 0; step < 12; ++step)
        room.fill({0, 232 + 8 * step, 8 * step + 8, 8}, paint::solid).tile(8 * step + 8, 232 + 8 * step, paint::slope);
    World world = with_props(room, R"([{"kind": "debris", "at": [40, 230], "count": 3},
                                       {"kind": "debris", "at": [280, 328], "count": 1}])");
    ScreenScenery scenery{world, 0, scenery_on(world, 0)};
    play(world, scenery, {}, 300);
    for (const auto& piece : scenery.items()[0].pieces) {
        CHECK(piece.position.x > 85);
        CHECK(piece.position.y < std::min(224 + piece.position.x, 328.0F));
    }
    play(world, scenery, {.right = true}, 60);
    play(world, scenery, {}, 120);
    CHECK(scenery.items()[1].pieces[0].position.x > 295);
    CHECK(scenery.items()[1].pieces[0].position.y == Approx(326).margin(1.5));
}

TEST_CASE("a chain that is too long lies on the floor, and one that is tied sags between its ends") {
    World world = with_props(Room{}, R"([{"kind": "chain", "at": [60, 280], "length": 120},
                                         {"kind": "rope", "at": [300, 100], "to": [400, 100], "length": 120}])");
    ScreenScenery scenery{world, 0, scenery_on(world, 0)};
    play(world, scenery, {}, 120);
    for (const auto& piece : scenery.items()[0].pieces) CHECK(piece.position.y < 328);
    const Vec2 middle = scenery.items()[1].pieces.at(10).position;
    CHECK(middle.x == Approx(350).margin(1));
    CHECK(middle.y == Approx(129.2).margin(1.5)); // the catenary's
}

TEST_CASE("a prop is drawn where it is met, and scenery for as long as it is there") {
    World world = Room{2}.world();
    host::PropsView view;
    const auto crate = Props{world}.create(PropShape::box(25, 16, PropLook::crate), {.position = {100.5F, 320}});
    CHECK(drawn_extent(view, world) == std::array{88, 312, 113, 328});
    crate->destroy();
    Props{world}.create(PropShape::box(25, 16, PropLook::hidden), {.position = {100, 100}});

    const auto chain = Props{world}.add({.at = {50, -20}, .length = 60});
    CHECK(drawn_extent(view, world) == std::array{49, 0, 52, 40});
    CHECK(drawn_extent(view, world, 1) == std::array{48, 338, 53, 360});
    CHECK(Props{world.fork()}.scenery().size() == 1);
    chain->set_enabled(false);
    CHECK(drawn_extent(view, world)[2] == 0);
}

} // namespace steeple::test::hanging_scenery_test
