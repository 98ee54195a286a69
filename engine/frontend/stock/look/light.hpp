// The light of a lamp: stepped rings that bring out what they fall on.
#pragma once

#include "frontend/draw/canvas.hpp"

namespace steeple::host {

struct Light {
    Point centre;
    int radius = 0;
    Pixel colour;
};

/// The rings flicker with the world's clock, so they keep still in a pause. Only opaque pixels are lit.
void shine(Canvas& canvas, const Light& light, std::int64_t clock);

} // namespace steeple::host
