#pragma once

#include "level/dressing.hpp"

#include <steeple/canvas.hpp>

namespace steeple::host {

/// Over one screen, whose corner on the canvas is given. `mask` may be null.
void draw_precipitation(Canvas& canvas, const Precipitation& weather, const Image* mask, Point corner, double seconds);
/// Snow that has been kicked up. `age` runs from 0 to 1.
void draw_puff(Canvas& canvas, Point feet, int look, float age);

} // namespace steeple::host
