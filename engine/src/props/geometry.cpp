#include "props/geometry.hpp"

#include <fmt/format.h>

namespace steeple::host::physics {
namespace {

/// Somewhat beyond the top of the tallest level.
constexpr Range place_range{-1e6F, 1e6F};

void require(const char* what, double number, Range range) {
    if (!range.holds(number))
        throw Error{
            fmt::format("{} is {:g}. Make it a number from {:g} to {:g}.", what, number, range.least, range.most)};
}

void require(const char* what, Vec2 vector, Range range) {
    if (!range.holds(vector.x) || !range.holds(vector.y))
        throw Error{fmt::format("{} is ({:g}, {:g}). Make it two numbers from {:g} to {:g}.", what, vector.x, vector.y,
                                range.least, range.most)};
}

/// Each corner must stand out, so that no rounding of a turned prop can make its collider concave.
void check_polygon(std::span<const Vec2> corners) {
    constexpr float least_bulge = 0.02F;
    for (const Vec2 corner : corners) require("a prop's corner", corner, corner_range);
    const float inward = cross(corners[1] - corners[0], corners[2] - corners[0]) < 0 ? -1 : 1;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 side = corners[(i + 1) % corners.size()] - corners[i];
        const float length = length_of(side);
        if (length < 1) throw Error{"two of a prop's corners are less than a pixel apart. Move or remove one."};
        float thickness = 0;
        for (std::size_t other = i + 2; other < i + corners.size(); ++other) {
            const float depth = inward * cross(side, corners[other % corners.size()] - corners[i]) / length;
            if (depth < least_bulge)
                throw Error{"a prop is not convex, or has three corners in a line. List its corners in order, or make "
                            "it of several props."};
            thickness = std::max(thickness, depth);
        }
        if (thickness < thickness_range.least - least_bulge)
            throw Error{
                fmt::format("a prop is {:.3g} pixels thick. Make it at least {:g}.", thickness, thickness_range.least)};
    }
}

Vec2 rounded(Vec2 point) { return {std::floor(point.x + 0.5F), std::floor(point.y + 0.5F)}; }

Vec2 quarter_turned(Vec2 point, int quarters) {
    for (int i = 0; i < (quarters & 3); ++i) point = {0 - point.y, point.x};
    return point;
}

} // namespace

void check(const steeple_prop& prop) {
    require("a prop's mass", prop.mass, mass_range);
    require("a prop's friction", prop.friction, friction_range);
    require("a prop's bounce", prop.bounce, bounce_range);
    require("a prop's look", prop.look, {0, STEEPLE_LOOK_HIDDEN});
    if (prop.corner_count == 0) return require("the radius of a prop without corners", prop.radius, radius_range);
    require("a prop's number of corners", prop.corner_count, {3, STEEPLE_PROP_CORNER_LIMIT});
    check_polygon(corners_of(prop));
}

void check(const steeple_prop_motion& motion) {
    require("a prop's position", motion.position, place_range);
    require("a prop's velocity", motion.velocity, place_range);
    require("a prop's angle", motion.angle, place_range);
    require("a prop's spin", motion.spin, place_range);
}

void check(const steeple_joint& joint) {
    require("a joint's type", joint.type, {0, STEEPLE_JOINT_ROPE});
    require("a joint's anchor", joint.anchor, place_range);
    require("a joint's other anchor", joint.to_anchor, place_range);
    require("a joint's length", joint.length, {0, length_range.most});
    require("a joint's tilt", joint.tilt, {0, 180 * degree});
    require("a joint's swing", joint.swing, {0, widest_swing * degree});
    if (joint.prop.id == 0) throw Error{"a joint has no prop. Give it one; only `to` may be null."};
    if (joint.prop == joint.to) throw Error{"a joint ties a prop to itself. Tie it to another, or to the level."};
}

void check(const steeple_scenery& scenery) {
    require("the kind of some scenery", scenery.kind, {0, STEEPLE_SCENERY_DEBRIS});
    require("the place of some scenery", scenery.at, place_range);
    if (scenery.kind == STEEPLE_SCENERY_DEBRIS)
        require("the count of some debris", scenery.count, count_range);
    else
        require("the length of some scenery", scenery.length, length_range);
    if (scenery.kind >= STEEPLE_SCENERY_BANNER) require("the width of some scenery", scenery.width, width_range);
    if (!scenery.tied) return;
    if (scenery.kind > STEEPLE_SCENERY_ROPE) throw Error{"only a chain or a rope can be tied at both ends"};
    if (const float span = length_of(scenery.to - scenery.at); !(span <= scenery.length))
        throw Error{fmt::format("its ends are {:.4g} pixels apart, and its length is {:g}. Make it longer, or bring "
                                "them closer.",
                                span, scenery.length)};
}

float reach_of(const steeple_prop& prop) {
    float reach = prop.corner_count == 0 ? prop.radius : 0;
    for (const Vec2 corner : corners_of(prop)) reach = std::max(reach, length_of(corner));
    return reach;
}

Outline outline_of(const steeple_prop& prop, const steeple_prop_motion& motion) {
    Outline outline{rounded(motion.position), {sizeof(steeple_shape), prop.traits, prop.colour, prop.corner_count, {}}};
    Vec2* corners = outline.shape.corners;
    if (prop.corner_count == 0) {
        constexpr std::array<Vec2, 4> quarter{{{1, 0}, {0.9239F, 0.3827F}, {0.7071F, 0.7071F}, {0.3827F, 0.9239F}}};
        outline.shape.corner_count = 16;
        for (int i = 0; i < 16; ++i) corners[i] = quarter_turned(quarter[i % 4] * prop.radius, i / 4);
        return outline;
    }

    constexpr float unnoticed = 0.4F; // pixels
    const float quarters = std::floor(motion.angle / (90 * degree) + 0.5F);
    const bool lies_square = std::abs(motion.angle - quarters * 90 * degree) * reach_of(prop) < unnoticed;
    const auto own = corners_of(prop);
    if (lies_square) {
        // With odd sizes it is a corner, and not the middle, that belongs on a whole pixel.
        const Vec2 first = quarter_turned(own[0], static_cast<int>(quarters));
        const Vec2 shift = rounded(first) - first;
        outline.position = rounded(motion.position - shift);
        for (const Vec2 corner : own) *corners++ = quarter_turned(corner, static_cast<int>(quarters)) + shift;
    } else {
        for (const Vec2 corner : own) *corners++ = turned(corner, motion.angle) + (motion.position - outline.position);
    }
    return outline;
}

} // namespace steeple::host::physics
