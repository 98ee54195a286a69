#include "frontend/scene/effects.hpp"

#include "frontend/art/noise.hpp"
#include "frontend/scene/terrain_painter.hpp"

#include <steeple/tunables.hpp>
#include <steeple/wind.hpp>

namespace steeple::host {
namespace {

/// In pixels a tick.
float air_speed(float wind) { return std::clamp(wind * 80, -16.0F, 16.0F); }

constexpr Pixel dust = rgb(0xD8D0C4);

} // namespace

float wind_on(const WorldView& world, int screen) {
    const Tunables tunables = world.tunables();
    return wind_push(world.terrain().level().screens[screen], world.clock(), tunables.get("wind.strength"),
                     tunables.get("wind.step"));
}

void Effects::tick(float wind) {
    blown_ += air_speed(wind) + 0.06;
    sunk_ += 0.12;
    for (Particle& particle : particles_) {
        particle.position = particle.position + particle.velocity;
        particle.velocity = {particle.velocity.x * 0.93F, particle.velocity.y + particle.gravity};
    }
    std::erase_if(particles_, [](Particle& particle) { return --particle.ticks_left <= 0; });
}

void Effects::burst(Point at, int count, Vec2 speed, float gravity, Pixel colour, int ticks) {
    bursts_ = (bursts_ + 1) % 1000;
    for (int i = 0; i < count; ++i) {
        const float side = (i % 2 == 0 ? 1.0F : -1.0F) * (0.3F + chance(i, bursts_));
        particles_.push_back({{static_cast<float>(at.x) + side * 5, static_cast<float>(at.y - 1)},
                              {side * speed.x, -speed.y * (0.3F + chance(bursts_, i + 50))},
                              gravity,
                              colour,
                              ticks - pick(0, ticks / 3, i, bursts_ + 1)});
    }
}

void Effects::react(const Cue& cue, Point feet) {
    const auto is = [&](Name name) { return cue.name.id == name.id; };
    if (is(cue::jump) || is(cue::land)) burst(feet, 4, {0.9F, 0.25F}, 0, dust, 20);
    if (is(cue::splat)) burst(feet, 8, {1.8F, 0.4F}, 0, dust, 24);
    if (is(cue::splash)) burst({feet.x, feet.y - 8}, 12, {1.1F, 2}, 0.16F, rgb(0xB0E4F4), 22);
    if (is(cue::win)) burst({feet.x, feet.y - 24}, 48, {5, 2.4F}, 0.05F, rgb(0xFFE066), 90);
}

void Effects::draw_motes(Canvas& canvas, const Theme& theme, const steeple_screen& screen, float wind) const {
    const bool snows = has(screen, trait::snowy);
    const bool blows = has(screen, trait::windy);
    for (int i = 0; i < (snows || blows ? 90 : 30); ++i) {
        const float nearness = 0.4F + 0.6F * chance(i, 1);
        const double x = chance(i, 2) * screen_width + blown_ * nearness + 5 * std::sin(sunk_ / 6 + i);
        const double y = chance(i, 3) * screen_height + sunk_ * nearness * (snows ? 5 : 1);
        const int streak = 1 + static_cast<int>(std::abs(air_speed(wind)) * 2 * nearness * nearness);
        const int size = snows && nearness > 0.9F ? 2 : 1;
        canvas.fill({wrap(static_cast<int>(std::fmod(x, screen_width)), screen_width),
                     static_cast<int>(std::fmod(y, screen_height)), std::max(streak, size), size},
                    theme.glow, nearness * (snows || blows ? 0.6F : 0.35F));
    }
}

void Effects::draw_particles(Canvas& canvas, int screen) const {
    for (const Particle& particle : particles_) {
        const int radius = std::min(particle.ticks_left / 7, particle.gravity > 0 ? 1 : 2);
        canvas.disc({to_pixel(particle.position.x), to_pixel(particle.position.y) - screen_top(screen)}, radius,
                    particle.colour, 0.75F);
    }
}

} // namespace steeple::host
