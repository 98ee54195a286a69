#include "look/backdrop.hpp"

#include <steeple/noise.hpp>

namespace steeple::tower {
namespace {

/// `down` runs from 0 at the top of the screen to 1.
Pixel sky_at(const ScreenLook& setting, float down) {
    const std::vector<Pixel>& sky = setting.theme.sky;
    const auto steps = static_cast<float>(std::max<std::size_t>(setting.theme.screens.size() - 1, 1));
    const float position = static_cast<float>(sky.size() - 5) * (1 - setting.climb / steps) + 4 * down;
    const std::size_t band = std::min(static_cast<std::size_t>(std::max(position, 0.0F)), sky.size() - 2);
    return mix(sky[band], sky[band + 1], position - static_cast<float>(band));
}

/// In bands that are dithered only where they meet.
void paint_sky(Canvas& canvas, const ScreenLook& setting) {
    constexpr int bands = 13;
    std::array<Pixel, bands> colours;
    for (int band = 0; band < bands; ++band) colours[band] = sky_at(setting, static_cast<float>(band) / (bands - 1));
    for (int y = 0; y < screen_height; ++y) {
        std::array<Pixel, 4> pattern;
        for (int x = 0; x < 4; ++x) {
            const float position =
                static_cast<float>(y) * bands / screen_height + (dither_threshold(x, y) - 0.5F) * 0.3F;
            pattern[x] = colours[std::clamp(static_cast<int>(position), 0, bands - 1)];
        }
        for (int x = 0; x < screen_width; x += 4) std::ranges::copy(pattern, canvas.row(y) + x);
    }
}

} // namespace

Palette palette_of(const ScreenLook& setting) {
    return {setting.theme.tones, setting.theme.glow, sky_at(setting, 0.75F)};
}

void Backdrop::prepare(const ScreenLook& setting) {
    palette_ = palette_of(setting);
    place_ = {{setting.mirrored ? static_cast<float>(screen_width) : 0, 0}, setting.mirrored, setting.climb};
    moving_.clear();
    cover_.assign(std::size_t{screen_width} * screen_height, 0);
    paint_sky(still_, setting);

    MarkPainter painter{still_, palette_};
    std::uint16_t number = 0;
    for (const auto& piece : setting.theme.screens[setting.index])
        for (const Mark& mark : *piece) {
            ++number;
            if (mark.motion.kind != Motion::Kind::none)
                moving_.push_back({mark, number});
            else if (moving_.empty())
                painter.paint(mark, place_);
            else
                painter.paint_covering(mark, place_, cover_, number);
        }
    lights_ = painter.lights();
}

void Backdrop::draw(Canvas& canvas, std::int64_t clock) const {
    canvas = still_;
    MarkPainter painter{canvas, palette_};
    Placement now = place_;
    now.clock = clock;
    for (const auto& [mark, number] : moving_) painter.paint_behind(mark, now, cover_, number);
    for (const std::vector<Light>* lights : {&lights_, &painter.lights()})
        for (const Light& light : *lights) shine(canvas, light, clock);
}

} // namespace steeple::tower
