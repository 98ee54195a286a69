// The polygons that scenery's shapes come down to.
#pragma once

#include <steeple/drawing.hpp>

#include <vector>

namespace steeple::tower {

/// Closed, and filled by the even-odd rule.
using Outline = std::vector<Vec2>;

/// A point of a path. The path goes through it, unless it is a `bend`, which only pulls the path toward itself.
struct Knot {
    Vec2 at;
    bool bend = false;
};

/// The path as straight pieces. Its first and last knots are never bends.
std::vector<Vec2> flatten(const std::vector<Knot>& knots);

Outline box_outline(Vec2 corner, Vec2 size);
Outline ellipse_outline(Vec2 centre, Vec2 radii);
/// `thickness` is measured inward.
Outline ring_outline(Vec2 centre, Vec2 radii, float thickness);
/// A box whose top is a pointed or a round arch. `apex` is the middle of its top.
Outline arch_outline(Vec2 apex, Vec2 size, bool pointed);
/// A band along a path of two or more points, whose width runs from `widths.x` to `widths.y`.
Outline stroke_outline(const std::vector<Vec2>& path, Vec2 widths);
/// Land across the whole screen and far below it, whose top strays up to `height` above y = 0.
Outline ridge_outline(float height, float wavelength, int seed);

} // namespace steeple::tower
