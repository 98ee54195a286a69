#include "look/weather.hpp"

#include <steeple/noise.hpp>
#include <steeple/tunables.hpp>
#include <steeple/wind.hpp>

namespace steeple::tower {
namespace {

/// In pixels a tick.
float air_speed(float wind) { return std::clamp(wind * 80, -16.0F, 16.0F); }

int around(double position, int period) { return wrap(static_cast<int>(std::fmod(position, period)), period); }

struct MoteKind {
    int count;
    /// In pixels a tick, for the nearest.
    float fall;
    /// How far it strays, in pixels.
    float wander;
};

/// In the order of `Motes`.
constexpr auto mote_kinds = std::to_array<MoteKind>(
    {{34, 0.1F, 5}, {16, -0.03F, 16}, {16, 0.45F, 14}, {12, 3.2F, 0}, {130, 0.7F, 6}, {30, -0.25F, 6}});

struct Mote {
    Point at;
    float nearness;
    /// From 0 to 1 and back, at its own pace.
    float pulse;
    /// How long the wind draws it out.
    int streak;
};

void draw_mote(Canvas& canvas, Motes kind, const Mote& mote, const Theme& theme) {
    const auto [x, y] = mote.at;
    const auto cross = [&](Pixel colour, float opacity) {
        canvas.fill({mote.at.x - 1, mote.at.y, 2 + mote.streak, 1}, colour, opacity / 2);
        canvas.fill({mote.at.x, mote.at.y - 1, 1, 3}, colour, opacity / 2);
        canvas.plot(mote.at.x, mote.at.y, colour, opacity);
    };
    switch (kind) {
    case Motes::fireflies: return cross(mix(theme.glow, theme.stone.top[0], 0.6F), mote.pulse * mote.pulse * 0.9F);
    case Motes::sparks: return cross(theme.glow, mote.pulse * mote.nearness * 0.6F);
    case Motes::drips: return canvas.fill({x, y, mote.streak, 4}, theme.stone.top[0], mote.nearness * 0.35F);
    case Motes::leaves:
        canvas.fill({x, y, 1 + mote.streak, 1}, theme.stone.top[1], 0.8F);
        return canvas.fill({x + (mote.pulse < 0.5F ? -1 : 1), y + 1, 2, 1}, theme.stone.shades[3], 0.8F);
    case Motes::snow: {
        const int size = mote.nearness > 0.88F ? 2 : 1;
        return canvas.fill({x, y, std::max(mote.streak, size), size}, rgb(0xF0F4FF), mote.nearness * 0.7F);
    }
    default: return canvas.fill({x, y, mote.streak, 1}, theme.glow, mote.nearness * (mote.streak > 1 ? 0.6F : 0.35F));
    }
}

} // namespace

float wind_on(const WorldView& world, int screen) {
    const Tunables tunables = world.tunables();
    return wind_push(world.terrain().level().screens[screen], world.clock(), tunables.get("wind.strength"),
                     tunables.get("wind.step"));
}

void Weather::tick(float wind) {
    blown_ += air_speed(wind) + 0.06;
    ++ticks_;
}

/// Long wavy lines, brightest at the head, so that even a still picture shows which way it blows and how hard.
void Weather::draw_gusts(Canvas& canvas, float speed) const {
    constexpr int lap = screen_width + 160;
    const int length = std::min(static_cast<int>(std::abs(speed) * 11), 80);
    for (int gust = 0; gust < 12; ++gust) {
        const double travelled = noise(gust, 7) * lap + blown_ * (1.1 + 0.5 * noise(gust, 8));
        const int laps = static_cast<int>(std::fmod(std::floor(travelled / lap), 1000));
        const int level = gust * 30 + noise_between(0, 29, gust, laps);
        for (int behind = 0; behind < length; ++behind) {
            const int x = around(travelled, lap) - 80 - (speed > 0 ? behind : -behind);
            const float opacity = 0.42F * static_cast<float>(length - behind) / static_cast<float>(length);
            canvas.plot(x, level + static_cast<int>(smooth_noise(x, 44, gust) * 12), rgb(0xF0F4FF), opacity);
        }
    }
}

void Weather::draw(Canvas& canvas, const Theme& theme, const steeple_screen& screen, float wind) const {
    const Motes motes = has(screen, trait::snowy) ? Motes::snow : theme.motes;
    const MoteKind kind = mote_kinds[static_cast<std::size_t>(motes)];
    const float speed = air_speed(wind);
    for (int i = 0; i < std::max(kind.count, has(screen, trait::windy) ? 60 : 0); ++i) {
        const float nearness = 0.4F + 0.6F * noise(i, 1);
        const double phase = ticks_ / (40 + 30 * nearness) + i;
        const double x = noise(i, 2) * screen_width + blown_ * nearness + kind.wander * std::sin(phase);
        const double y =
            noise(i, 3) * screen_height + ticks_ * kind.fall * nearness + kind.wander / 3 * std::cos(phase * 1.7);
        draw_mote(canvas, motes,
                  {{around(x, screen_width), around(y, screen_height)},
                   nearness,
                   static_cast<float>(0.5 + 0.5 * std::sin(phase * 3)),
                   1 + static_cast<int>(std::abs(speed) * nearness * nearness)},
                  theme);
    }
    draw_gusts(canvas, speed);
}

} // namespace steeple::tower
