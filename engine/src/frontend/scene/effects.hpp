// Dust, spray and the motes that show the wind.
#pragma once

#include "frontend/scene/theme.hpp"

#include <steeple/player.hpp>

namespace steeple::host {

/// What a screen's wind adds to a body's vx on the next tick. The motes show it even while the player is sheltered.
float wind_on(const WorldView& world, int screen);

class Effects {
public:
    /// Moves everything on by a tick. `wind` is what the wind adds to a body's speed each tick.
    void tick(float wind);
    /// Throws up whatever goes with a cue. `feet` is in world pixels.
    void react(const Cue& cue, Point feet);
    void clear() { particles_.clear(); }

    void draw_motes(Canvas& canvas, const Theme& theme, const steeple_screen& screen, float wind) const;
    void draw_particles(Canvas& canvas, int screen) const;

private:
    struct Particle {
        Vec2 position;
        Vec2 velocity;
        float gravity;
        Pixel colour;
        int ticks_left;
    };
    void burst(Point at, int count, Vec2 speed, float gravity, Pixel colour, int ticks);

    std::vector<Particle> particles_;
    int bursts_ = 0;
    /// How far the air has moved since the start.
    double blown_ = 0;
    double sunk_ = 0;
};

} // namespace steeple::host
