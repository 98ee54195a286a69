// What it costs to draw each screen of a level: the frame that enters it, and the frames after that.
// Usage: scene_benchmark [LEVEL [FOLDER]]. With a folder, it also saves a picture of each screen there.
#include "frontend/scene/scene.hpp"
#include "look/tile_grid.hpp"
#include "tower.hpp"

#include <steeple/paths.hpp>

#include <fmt/format.h>

#include <cmath>
#include <ctime>

using namespace steeple;

namespace {

template <class Work>
double cpu_milliseconds(const Work& work) {
    const std::clock_t start = std::clock();
    work();
    return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

double median(std::vector<double> samples) {
    std::ranges::sort(samples);
    return samples[samples.size() / 2];
}

/// On the ledge nearest the middle of the screen, if it has one.
void stand_on(World& world, int screen) {
    Body& body = world.player()->body();
    const int top = tower::screen_top(screen);
    Point best{231, 170};
    double nearest = screen_width;
    const auto blocked = [&](Box box) { return world.terrain().query(box, screen).blocked; };
    for (int y = 6; y + body.height < screen_height; y += tile_size)
        for (int x = 0; x + body.width < screen_width; x += tile_size) {
            const double away = std::hypot(x - 231, y - 170);
            if (away >= nearest || blocked({x, top + y, body.width, body.height})) continue;
            if (!blocked({x, top + y + body.height, 1, 1}) || !blocked({x + body.width, top + y + body.height, 1, 1}))
                continue;
            nearest = away;
            best = {x, y};
        }
    body.position = {static_cast<float>(best.x), static_cast<float>(top + best.y)};
    body.screen = screen;
}

void measure(const std::filesystem::path& level, const std::filesystem::path& pictures) {
    World world{load_level(level)};
    for (int tick = 0; tick < 100; ++tick) world.tick();
    std::optional<host::Scene> scene;
    fmt::print("reading the assets: {:.1f} ms\n", cpu_milliseconds([&] { scene.emplace(tower::game()); }));
    fmt::print("screen  first frame  steady frame (ms of CPU, medians)\n");
    Canvas canvas;
    const auto draw = [&] { scene->draw(canvas, world); };
    std::vector<double> firsts, steadies;
    for (int screen = 0; screen < world.level()->screen_count(); ++screen) {
        stand_on(world, screen);
        std::vector<double> first, steady;
        for (int run = 0; run < 5; ++run) {
            scene->enter(world);
            first.push_back(cpu_milliseconds(draw));
            steady.push_back(cpu_milliseconds(draw));
        }
        fmt::print("{:6}  {:11.2f}  {:12.2f}\n", screen + 1, firsts.emplace_back(median(first)),
                   steadies.emplace_back(median(steady)));
        if (!pictures.empty()) save_screenshot(world, pictures / fmt::format("{:02}.png", screen + 1));
    }
    fmt::print("median  {:11.2f}  {:12.2f}\n", median(firsts), median(steadies));
    fmt::print(" worst  {:11.2f}  {:12.2f}\n", std::ranges::max(firsts), std::ranges::max(steadies));
}

} // namespace

int main(int count, char** arguments) try {
    measure(count > 1 ? arguments[1] : sample_level_folder(), count > 2 ? arguments[2] : "");
} catch (const Error& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
}
