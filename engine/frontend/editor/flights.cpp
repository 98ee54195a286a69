#include "frontend/editor/flights.hpp"

#include <steeple/player.hpp>

namespace steeple::host {
namespace {

constexpr int full_charge = 35;

std::vector<Vec2> fly(World& world, int direction, int hold, int tick_limit) {
    const Snapshot before = world.snapshot();
    std::vector<Vec2> path;
    for (int tick = 0; tick < hold + tick_limit; ++tick) {
        const bool steers = tick <= hold;
        world.tick({.left = steers && direction < 0, .right = steers && direction > 0, .jump = tick < hold});
        const Body& body = world.player()->body();
        if (tick + 1 >= hold)
            path.push_back(body.position +
                           Vec2{static_cast<float>(body.width) / 2, static_cast<float>(body.height) / 2});
        if (tick > hold && is_supported(body)) break;
    }
    world.restore(before);
    return path;
}

} // namespace

std::vector<Flight> fan_of_jumps(World& world, Point foot) {
    const Snapshot before = world.snapshot();
    const Box hero = hitbox(world.player()->body());
    world.player()->respawn({static_cast<float>(foot.x - (hero.width >> 1)), static_cast<float>(foot.y - hero.height)});
    for (int tick = 0; tick < 3; ++tick) world.tick();
    std::vector<Flight> fan;
    if (is_supported(world.player()->body()))
        for (const int direction : {-1, 1})
            for (int hold = full_charge; hold > 0; hold -= 3)
                fan.push_back({fly(world, direction, hold, 150), hold == full_charge});
    world.restore(before);
    return fan;
}

std::vector<int> falls_of_misses(const World& world, const Solution& solution) {
    World player = world.fork();
    std::vector<int> falls;
    std::int64_t tick = 0;
    for (const InputSpan& span : solution.route.spans)
        for (std::int64_t i = 0; i < span.ticks && falls.size() < solution.jumps.size(); ++i, ++tick) {
            if (const RouteJump& jump = solution.jumps[falls.size()]; jump.tick <= tick) {
                const float level = jump.from.position.y + static_cast<float>(player.player()->body().height) / 2;
                const auto fall = [&](int hold) {
                    return to_pixel(fly(player, jump.direction, hold, 2000).back().y - level);
                };
                falls.push_back(std::max({0, jump.window.shortest > 1 ? fall(jump.window.shortest - 1) : 0,
                                          jump.window.reaches_full ? 0 : fall(jump.window.longest + 1)}));
            }
            apply(player, span.input);
        }
    return falls;
}

} // namespace steeple::host
