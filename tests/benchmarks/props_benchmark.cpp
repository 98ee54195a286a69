// Prints what props cost a tick, in processor time. With arguments it only runs one workload, for callgrind to count:
//
//     props_benchmark [TICKS bare | asleep | awake | scenery]
#include "props/scenery.hpp"
#include "support/props_fixture.hpp"

#include <fmt/format.h>

#include <ctime>

using namespace steeple;
using namespace steeple::test;

namespace {

using Workload = std::function<void(int tick)>;

/// Walks, jumps and waits, and ends where it began.
Buttons climbing(int tick) {
    const int phase = tick % 160;
    const bool is_heading_left = tick % 320 >= 160;
    const bool is_steering = phase < 50;
    return {.left = is_steering && is_heading_left,
            .right = is_steering && !is_heading_left,
            .jump = phase >= 30 && phase < 48};
}

/// The player climbs about below a shelf, between two piles, on a screen with this many sleeping crates.
Workload sleeping(int count) {
    auto world = std::make_shared<World>(Room{}.fill({96, 200, 288, 8}, paint::solid).world());
    world->player()->respawn({140, 302});
    for (int i = 0; i < count; ++i) {
        const auto step = static_cast<float>(i);
        const Vec2 place = i < 8 ? Vec2{112 + 34 * step, 188} : Vec2{i % 2 == 0 ? 14.0F : 466.0F, 316};
        const float aside = i < 8 ? 0 : (i % 2 == 0 ? 26.0F : -26.0F) * static_cast<float>((i - 8) / 2 % 3);
        Props{*world}.create(PropShape::box(24, 24), {.position = place + Vec2{aside, i < 14 ? 0.0F : -24.0F}});
    }
    hold(*world, {}, 120);
    return [world](int tick) {
        world->tick(climbing(tick));
        if (tick % 32000 != 31999) return;
        for (const auto& it : Props{*world}.all())
            if (it->awake()) throw Error{"a prop that should be asleep is awake"};
    };
}

/// Twenty crates and balls in one heap, which is stirred so that none sleeps.
Workload awake() {
    auto world = std::make_shared<World>(
        Room{}.fill({152, 40, 8, 288}, paint::solid).fill({320, 40, 8, 288}, paint::solid).world());
    std::vector<Ref<Prop>> heap;
    for (int row = 0; row < 4; ++row)
        for (int column = 0; column < 5; ++column)
            heap.push_back(Props{*world}.create(
                column == row ? PropShape::circle(12) : PropShape::box(24, 24),
                {.position = {static_cast<float>(180 + 30 * column), static_cast<float>(280 - 26 * row)}}));
    return [world, heap](int tick) {
        heap[tick % heap.size()]->apply_impulse({tick % 3 == 0 ? 0.4F : -0.2F, -0.3F});
        world->tick(climbing(tick));
        if (!heap[(tick + 1) % heap.size()]->awake()) throw Error{"a prop that should be awake is asleep"};
    };
}

/// 160 links and 40 bits of debris, in the wind and in the player's way.
Workload scenery() {
    auto world = std::make_shared<World>(Room{}.tile(0, 0, {0, 255, 0}).world());
    for (int i = 0; i < 10; ++i)
        Props{*world}.add({.kind = SceneryKind(i % 4), .at = {static_cast<float>(150 + 20 * i), 220}, .length = 96});
    Props{*world}.add({.kind = SceneryKind::debris, .at = {240, 328}, .width = 200, .count = 40});
    auto shown = std::make_shared<host::physics::ScreenScenery>(*world, 0, host::physics::scenery_on(*world, 0));
    return [world, shown](int tick) {
        if (tick % 320 == 0) world->player()->respawn({140, 302});
        world->tick(climbing(tick));
        shown->tick(*world);
    };
}

double microseconds_per_tick(const Workload& workload, int ticks) {
    const std::clock_t began = std::clock();
    for (int tick = 0; tick < ticks; ++tick) workload(tick);
    return 1e6 * static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC / ticks;
}

void print_figures() {
    // By turns and many times over, so that a change in the machine's load falls on both.
    const std::array pair{sleeping(0), sleeping(20)};
    std::vector<std::array<double, 2>> rounds(101);
    for (auto& round : rounds) round = {microseconds_per_tick(pair[0], 32000), microseconds_per_tick(pair[1], 32000)};
    std::sort(rounds.begin(), rounds.end(), [](auto a, auto b) { return a[1] / a[0] < b[1] / b[0]; });
    const auto [bare, asleep] = rounds[rounds.size() / 2];
    fmt::print("{:<48} {:>12}\n", "One tick with", "microseconds");
    fmt::print("{:<48} {:12.3f}\n", "no props", bare);
    fmt::print("{:<48} {:12.3f} ({:+.1f}%)\n", "20 sleeping props on the screen", asleep, 100 * (asleep / bare - 1));
    fmt::print("{:<48} {:12.0f}\n", "20 awake props in one heap", microseconds_per_tick(awake(), 2000));
    fmt::print("{:<48} {:12.0f}\n", "200 pieces of scenery in the wind", microseconds_per_tick(scenery(), 2000));
}

Workload named(const std::string& name) {
    if (name == "bare" || name == "asleep") return sleeping(name == "bare" ? 0 : 20);
    if (name == "awake") return awake();
    if (name == "scenery") return scenery();
    throw Error{"there is no workload '" + name + "'"};
}

} // namespace

int main(int count, char** words) {
    try {
        if (count == 3)
            fmt::print("{:.0f}\n", 1000 * microseconds_per_tick(named(words[2]), std::stoi(words[1])));
        else
            print_figures();
        return 0;
    } catch (const std::exception& error) {
        fmt::print(stderr, "props_benchmark: {}\n", error.what());
        return 2;
    }
}
