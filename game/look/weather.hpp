// What floats in the air, and shows the wind.
#pragma once

#include "look/theme.hpp"

namespace steeple::tower {

/// What a screen's wind adds to a body's vx on the next tick. The motes show it even while the player is sheltered.
float wind_on(const WorldView& world, int screen);

class Weather {
public:
    /// `wind` is what the wind adds to a body's speed each tick.
    void tick(float wind);
    void draw(Canvas& canvas, const Theme& theme, const steeple_screen& screen, float wind) const;

private:
    void draw_gusts(Canvas& canvas, float speed) const;

    /// How far the air has moved since the start.
    double blown_ = 0;
    double ticks_ = 0;
};

} // namespace steeple::tower
