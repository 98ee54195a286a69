#include "body/convex.hpp"

#include <fmt/format.h>

#include <cmath>

namespace steeple::host {
namespace {

constexpr float corner_limit = 1e6F;

/// A state that was edited by hand may hold any count.
std::span<const Vec2> corners_of(const steeple_shape& shape) {
    return {shape.corners, std::min<std::size_t>(shape.corner_count, STEEPLE_SHAPE_CORNER_LIMIT)};
}

double cross(Vec2 a, Vec2 b) { return double{a.x} * b.y - double{a.y} * b.x; }

/// Positive if the corners go clockwise on the screen.
double twice_the_area(std::span<const Vec2> corners) {
    double sum = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) sum += cross(corners[i], corners[(i + 1) % corners.size()]);
    return sum;
}

struct Extent {
    Vec2 low{corner_limit, corner_limit};
    Vec2 high{-corner_limit, -corner_limit};
};

Extent extent_of(std::span<const Vec2> corners) {
    Extent extent;
    for (const Vec2 corner : corners) {
        extent.low = {std::min(extent.low.x, corner.x), std::min(extent.low.y, corner.y)};
        extent.high = {std::max(extent.high.x, corner.x), std::max(extent.high.y, corner.y)};
    }
    return extent;
}

} // namespace

void check_shape(const steeple_shape& shape) {
    if (shape.corner_count < 3 || shape.corner_count > STEEPLE_SHAPE_CORNER_LIMIT)
        throw Error{fmt::format("a shape has {} corners, but needs from 3 to {}", shape.corner_count,
                                int{STEEPLE_SHAPE_CORNER_LIMIT})};
    const auto corners = corners_of(shape);
    for (const Vec2 corner : corners)
        if (!(std::abs(corner.x) <= corner_limit && std::abs(corner.y) <= corner_limit))
            throw Error{fmt::format("a shape has a corner at ({}, {}). Keep them within {} pixels.", corner.x, corner.y,
                                    corner_limit)};
    const double area = twice_the_area(corners);
    if (area == 0) throw Error{"a shape has no area. Give it a width and a height."};
    for (std::size_t i = 0; i < corners.size(); ++i)
        for (const Vec2 other : corners)
            if (cross(corners[(i + 1) % corners.size()] - corners[i], other - corners[i]) * area < 0)
                throw Error{"a shape is not convex. List its corners in order, or split it into several colliders."};
}

Box bounds_of(const steeple_shape& shape, Vec2 position) {
    // The position is whole, so rounding before the sum loses nothing however high the screen.
    const Extent extent = extent_of(corners_of(shape));
    const int left = to_pixel(position.x + std::floor(extent.low.x));
    const int top = to_pixel(position.y + std::floor(extent.low.y));
    return {left, top, to_pixel(position.x + std::ceil(extent.high.x)) - left,
            to_pixel(position.y + std::ceil(extent.high.y)) - top};
}

std::optional<Vec2> overlap_normal(const steeple_shape& shape, Vec2 position, Box box) {
    const auto corners = corners_of(shape);
    const Vec2 low = Vec2{static_cast<float>(box.x), static_cast<float>(box.y)} - position;
    const Vec2 high = low + Vec2{static_cast<float>(box.width), static_cast<float>(box.height)};

    // Two convex shapes overlap unless a side of one of them separates them.
    Vec2 nearest{};
    double least = INFINITY;
    const auto is_past = [&](Vec2 normal, double depth) {
        if (depth < least) {
            least = depth;
            nearest = normal;
        }
        return depth > 0;
    };
    const Extent extent = extent_of(corners);
    if (!is_past({0, -1}, high.y - extent.low.y) || !is_past({0, 1}, extent.high.y - low.y) ||
        !is_past({-1, 0}, high.x - extent.low.x) || !is_past({1, 0}, extent.high.x - low.x))
        return {};

    const float outward = twice_the_area(corners) > 0 ? 1 : -1;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 side = corners[(i + 1) % corners.size()] - corners[i];
        if (side.x == 0 || side.y == 0) continue; // the extent has covered it
        const Vec2 normal = Vec2{side.y, -side.x} * outward;
        const Vec2 reach = corners[i] - Vec2{normal.x > 0 ? low.x : high.x, normal.y > 0 ? low.y : high.y};
        const double length = std::sqrt(double{normal.x} * normal.x + double{normal.y} * normal.y);
        if (!is_past(normal, (double{reach.x} * normal.x + double{reach.y} * normal.y) / length)) return {};
    }
    return nearest;
}

} // namespace steeple::host
