#include "frontend/scene/precipitation.hpp"

#include <steeple/noise.hpp>

namespace steeple::host {
namespace {

struct Grain {
    int count;
    /// In pixels a second, for the nearest.
    Vec2 velocity;
    /// How far it strays to each side, in pixels.
    float wander;
    Point size;
    Pixel colour;
    float opacity;
};

/// In the order of `Precipitation::Kind`.
constexpr auto precipitation_grains = std::to_array<Grain>({{260, {-50, 420}, 0, {1, 7}, rgb(0xB8D0F0), 0.6F},
                                                            {240, {-10, 46}, 7, {2, 2}, rgb(0xF8FAFF), 0.95F},
                                                            {140, {14, 24}, 12, {2, 1}, rgb(0xB8ACA8), 0.9F},
                                                            {60, {0, -34}, 4, {4, 4}, rgb(0xD0F4FF), 0.7F},
                                                            {1400, {0, 130}, 1, {1, 2}, rgb(0xE0B878), 0.8F}});

} // namespace

void draw_precipitation(Canvas& canvas, const Precipitation& weather, const Image* mask, Point corner, double seconds) {
    const Grain& grain = precipitation_grains[static_cast<std::size_t>(weather.kind)];
    const auto around = [](double place, int period) {
        return wrap(static_cast<int>(std::fmod(place, period)), period);
    };
    for (int i = 0; static_cast<float>(i) < static_cast<float>(grain.count) * weather.density; ++i) {
        const float nearness = 0.5F + 0.5F * noise(i, 1);
        const double time = seconds * weather.speed * nearness;
        const int left = around(
            noise(i, 2) * screen_width + time * grain.velocity.x + grain.wander * std::sin(2 * time + i), screen_width);
        const int top = around(noise(i, 3) * screen_height + time * grain.velocity.y, screen_height);
        const Point size = nearness > 0.7F ? grain.size : Point{(grain.size.x + 1) / 2, (grain.size.y + 1) / 2};
        for (int k = 0; k < size.x * size.y; ++k) {
            const int across = k % size.x, down = k / size.x, x = left + across, y = top + down;
            const bool is_off_ring = size.x == 4 && (across % 3 == 0) == (down % 3 == 0);
            const bool is_masked = mask != nullptr && (x >= mask->width || y >= mask->height ||
                                                       mask->pixels[y * mask->width + x].alpha < 128);
            if (!is_off_ring && !is_masked)
                canvas.plot(corner.x + x, corner.y + y, grain.colour, grain.opacity * nearness);
        }
    }
}

void draw_puff(Canvas& canvas, Point feet, int look, float age) {
    constexpr std::array colours{rgb(0xFFFFFF), rgb(0xC8DCF8), rgb(0xB0A8B0), rgb(0xF0D8E0)};
    for (int i = -4; i <= 4; ++i)
        canvas.disc({feet.x + static_cast<int>(static_cast<float>(i) * (2 + 3 * age)),
                     feet.y - static_cast<int>(age * (4 + 12 * noise(i)))},
                    2, colours[look], 1 - age);
}

} // namespace steeple::host
