#include "look/effects.hpp"

#include "look/tile_grid.hpp"

#include <steeple/noise.hpp>

namespace steeple::tower {
namespace {

constexpr Pixel spray = rgb(0xB0E4F4);
constexpr Pixel spark_gold = rgb(0xFFE066);
/// In pixels a tick.
constexpr float hard_landing = 7;

} // namespace

Point feet_of(Box box, bool upside_down) { return {box.x + box.width / 2, box.y + (upside_down ? 0 : box.height)}; }

void Effects::tick(float wind) {
    for (Particle& particle : particles_) {
        const float gravity = particle.kind == Kind::drop ? 0.16F : particle.kind == Kind::spark ? 0.04F : -0.005F;
        particle.position = particle.position + particle.velocity;
        particle.velocity = {particle.velocity.x * 0.93F + wind, particle.velocity.y + gravity};
    }
    std::erase_if(particles_, [](Particle& particle) { return --particle.ticks_left <= 0; });
}

void Effects::add(Point at, const Burst& burst) {
    bursts_ = (bursts_ + 1) % 1000;
    for (int i = 0; i < burst.count; ++i) {
        const float side = (i % 2 == 0 ? 1.0F : -1.0F) * (0.3F + noise(i, bursts_));
        particles_.push_back({burst.kind,
                              {static_cast<float>(at.x) + side * 9, static_cast<float>(at.y - 1)},
                              {side * burst.speed.x, -burst.speed.y * (0.3F + noise(bursts_, i + 50))},
                              burst.colour,
                              burst.ticks - noise_between(0, burst.ticks / 3, i, bursts_ + 1)});
    }
}

void Effects::react(const Cue& cue, const Body& body) {
    const auto is = [&](Name name) { return cue.name.id == name.id; };
    const Point feet = feet_of(hitbox(body), body.upside_down);
    const int up = body.upside_down ? 1 : -1;
    const auto kick_up = [&](int count, float speed) {
        if (body.in_water) return add(feet, {Kind::bubble, count, {speed, 0.6F}, spray, 40});
        const Pixel dust = body.on_snow ? rgb(0xF4F8FF) : body.on_ice ? spray : rgb(0xF0E4D0);
        add(feet, {Kind::puff, count, {speed, -0.25F * static_cast<float>(up)}, dust, 18 + count / 2});
        if (body.on_snow || body.on_ice) add(feet, {Kind::drop, count, {speed, 1.6F}, dust, 18});
    };
    if (is(cue::jump)) kick_up(4, 0.9F);
    if (is(cue::land)) std::abs(body.last_velocity.y) > hard_landing ? kick_up(8, 1.3F) : kick_up(4, 0.9F);
    if (is(cue::splat)) kick_up(12, 2);
    if (is(cue::bump)) add({feet.x, feet.y + up * 20}, {Kind::spark, 4, {1.2F, 0.9F}, spark_gold, 16});
    if (is(cue::splash)) add({feet.x, feet.y + up * 8}, {Kind::drop, 16, {1.1F, 2.2F}, spray, 24});
    if (is(cue::win)) add({feet.x, feet.y + up * 24}, {Kind::spark, 48, {5, 2.4F}, spark_gold, 90});
}

void Effects::draw(Canvas& canvas, int screen) const {
    for (const Particle& particle : particles_) {
        const Point at{to_pixel(particle.position.x), to_pixel(particle.position.y) - screen_top(screen)};
        const int size = std::min(particle.ticks_left / 6, particle.kind == Kind::puff ? 2 : 3);
        switch (particle.kind) {
        case Kind::puff:
            canvas.disc(at, size, mix(particle.colour, rgb(0x544C74), 0.4F), 0.7F);
            if (size > 0) canvas.disc({at.x, at.y - 1}, size - 1, particle.colour, 0.9F);
            break;
        case Kind::drop: canvas.fill({at.x, at.y, size > 1 ? 2 : 1, 2}, particle.colour, 0.85F); break;
        case Kind::bubble: canvas.outline({at.x, at.y, size, size}, particle.colour); break;
        case Kind::spark: {
            const int arm = std::min(size, 1 + particle.ticks_left / 4 % 2);
            canvas.fill({at.x - arm, at.y, 2 * arm + 1, 1}, particle.colour);
            canvas.fill({at.x, at.y - arm, 1, 2 * arm + 1}, particle.colour);
        }
        }
    }
}

} // namespace steeple::tower
