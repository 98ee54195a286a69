#include "session/standing_place.hpp"

#include "session/tick_guard.hpp"

#include <cmath>

namespace steeple::host {
namespace {

constexpr int trial_ticks = 20;

/// The lefts of the hitboxes that fit with their tops at `y` and have something under them: the middle of the widest
/// ledge first.
std::vector<int> footholds(const steeple::Terrain& terrain, const Body& body, int screen, int y) {
    std::vector<std::pair<int, int>> by_room;
    std::vector<int> ledge;
    const int width = terrain.level().width;
    for (int x = 0; x <= width; x += 2) {
        const bool fits = x + body.width <= width && !terrain.query({x, y, body.width, body.height}, screen).blocked &&
                          terrain.query({x, y + 1, body.width, body.height}, screen).held.blocks != 0;
        if (fits) {
            ledge.push_back(x);
            continue;
        }
        for (const int left : ledge) by_room.emplace_back(std::min(left - ledge.front(), ledge.back() - left), left);
        ledge.clear();
    }
    std::sort(by_room.rbegin(), by_room.rend());
    std::vector<int> lefts;
    for (const auto& place : by_room) lefts.push_back(place.second);
    return lefts;
}

/// Mods decide what can be stood on, so the only sure test is to try.
bool can_stand(World& trial, TickGuard& guard, Vec2 place, int screen) {
    const bool had_won = trial.player()->progress().won;
    try {
        guard.run(trial, {.spawn = steeple_spawn{place, true}});
        for (int tick = 0; tick < trial_ticks; ++tick) {
            guard.run(trial, {});
            if (!is_supported(trial.player()->body())) return false;
        }
    } catch (const CrashFault&) {
        throw; // a hang would be waited for again at every place
    } catch (const Fault&) {
        return false;
    }
    const Body& body = trial.player()->body();
    return body.screen == screen && std::abs(body.position.x - place.x) < tile_size &&
           std::abs(body.position.y - place.y) < tile_size && trial.player()->progress().won == had_won;
}

} // namespace

std::optional<Vec2> find_standing_place(const World& world, int screen) {
    World trial = world.fork();
    TickGuard guard{world};
    const Snapshot start = trial.snapshot();
    const Body body = trial.player()->body();
    const int top = -screen * screen_height;
    for (int floor = top + world.terrain().level().height; floor - body.height / 2 >= top; floor -= tile_size) {
        for (const int x : footholds(world.terrain(), body, screen, floor - body.height)) {
            const Vec2 place{static_cast<float>(x), static_cast<float>(floor - body.height)};
            trial.restore(start);
            if (can_stand(trial, guard, place, screen)) return place;
        }
    }
    return std::nullopt;
}

} // namespace steeple::host
