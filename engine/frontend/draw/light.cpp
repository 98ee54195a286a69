
#include <steeple/canvas.hpp>
#include <steeple/noise.hpp>

namespace steeple {
namespace {

constexpr int rings = 4;

/// Mostly a gain, which keeps the texture underneath, and a little of the lamp's own colour.
std::uint8_t lit(int channel, int lamp, int steps) {
    return static_cast<std::uint8_t>(
        std::min(channel + (std::min(channel, 255 - channel) + 56) * lamp * steps / 3584, 255));
}

} // namespace

void shine(Canvas& canvas, const Light& light, std::int64_t clock) {
    const int beat = static_cast<int>(clock / 5 % 100000);
    const float flicker = 0.94F + 0.06F * smooth_noise(beat, 3, light.centre.x / 64 + light.radius);
    const float radius = static_cast<float>(light.radius) * flicker;
    const int last = std::min(light.centre.y + light.radius, screen_height - 1);
    for (int y = std::max(light.centre.y - light.radius, 0); y <= last; ++y) {
        const auto down = static_cast<float>(y - light.centre.y);
        Pixel* const row = canvas.row(y);
        // Each ring takes the two stretches of the row that the rings inside it left.
        int inner = 0;
        for (int steps = rings; steps > 0; --steps) {
            const float reach = radius * static_cast<float>(rings + 1 - steps) / rings;
            const int outer = static_cast<int>(std::sqrt(std::max(reach * reach - down * down, 0.0F)) + 0.5F);
            for (const int left : {light.centre.x - outer, light.centre.x + inner})
                for (int x = std::max(left, 0); x < std::min(left + outer - inner, screen_width); ++x)
                    if (Pixel& pixel = row[x]; pixel.alpha == 255)
                        pixel = {lit(pixel.red, light.colour.red, steps), lit(pixel.green, light.colour.green, steps),
                                 lit(pixel.blue, light.colour.blue, steps)};
            inner = outer;
        }
    }
}

} // namespace steeple
