// The sample tower's recorded route.
#include <steeple/input_file.hpp>
#include <steeple/paths.hpp>
#include <steeple/player.hpp>

#include <catch2/catch.hpp>

#include <set>

namespace steeple::test::tower_route_test {
namespace {

constexpr int climbed_screens = 24, screens_per_area = 4;

std::vector<InputSpan> route() { return load_inputs(sample_level_folder() / "route.tas").spans; }

void run(World& world, const TickInput& input, std::int64_t ticks) {
    while (ticks-- > 0) apply(world, input);
}

/// Where a jump that is charged for so long comes to rest. The world is left as it was.
int resting_height(World& world, const TickInput& input, std::int64_t charge) {
    const Snapshot before = world.snapshot();
    run(world, input, charge);
    const auto at_rest = [&] {
        const Body& body = world.player()->body();
        return body.grounded && body.velocity.y >= 0 && std::abs(body.velocity.x) < 0.2F;
    };
    run(world, {}, 2);
    for (int tick = 0; tick < 2000 && !at_rest(); ++tick) world.tick();
    const int y = to_pixel(world.player()->body().position.y);
    world.restore(before);
    return y;
}

} // namespace

TEST_CASE("the recorded route wins, and stands on every screen but the secret one") {
    World world{load_level(sample_level_folder())};
    std::set<int> screens;
    for (const InputSpan& span : route()) {
        REQUIRE(!span.input.spawn);
        run(world, span.input, span.ticks);
        if (world.player()->body().grounded) screens.insert(world.player()->body().screen);
    }
    CHECK(world.player()->progress().won);
    CHECK(screens.size() == climbed_screens);
    CHECK(*screens.rbegin() == climbed_screens - 1);
}

TEST_CASE("each area brings its own kind of ground, and the last has them all") {
    World world{load_level(sample_level_folder())};
    using Kinds = std::set<std::string>;
    std::vector<Kinds> met(climbed_screens / screens_per_area);
    for (const InputSpan& span : route())
        for (std::int64_t tick = 0; tick < span.ticks; ++tick) {
            apply(world, span.input);
            const Body& body = world.player()->body();
            // In the air, the first screen of an area is also the way out of the last one.
            if (!body.grounded) continue;
            Kinds& kinds = met.at(static_cast<std::size_t>(body.screen / screens_per_area));
            if (body.in_water) kinds.insert("water");
            if (body.in_wind) kinds.insert("wind");
            if (body.on_snow) kinds.insert("snow");
            if (body.on_ice) kinds.insert("ice");
        }
    CHECK(met == std::vector<Kinds>{{}, {}, {"water"}, {"snow", "wind"}, {"ice"}, {"ice", "snow", "water", "wind"}});
}

TEST_CASE("each jump of the route reaches its ledge with a tick more or less of charge") {
    World world{load_level(sample_level_folder())};
    int jumps = 0;
    for (const InputSpan& span : route()) {
        if (span.input.buttons.jump) {
            ++jumps;
            CAPTURE(world.ticks(), world.player()->body().screen + 1);
            const int ledge = resting_height(world, span.input, span.ticks);
            CHECK(resting_height(world, span.input, span.ticks - 1) == ledge);
            CHECK(resting_height(world, span.input, span.ticks + 1) == ledge);
        }
        run(world, span.input, span.ticks);
    }
    CHECK(jumps >= 100);
}

} // namespace steeple::test::tower_route_test
