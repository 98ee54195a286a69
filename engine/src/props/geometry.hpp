// The shapes of solid props, and what makes props, joints and scenery sound. Box2D aborts on bad numbers, so nothing
// reaches it unchecked.
#pragma once

#include <steeple/props.hpp>

#include <cmath>
#include <numbers>

namespace steeple::host::physics {

struct Range {
    float least;
    float most;

    [[nodiscard]] constexpr bool holds(double number) const { return number >= least && number <= most; }
};

/// In pixels per tick.
inline constexpr float speed_limit = 10;
/// A thinner prop could get half way through a wall in one of the steps of a tick.
inline constexpr Range thickness_range{6, 480};
inline constexpr Range radius_range{3, 240};
inline constexpr Range corner_range{-240, 240};
inline constexpr Range mass_range{0.05F, 100};
inline constexpr Range friction_range{0, 2};
inline constexpr Range bounce_range{0, 1};
inline constexpr Range length_range{8, 720};
inline constexpr Range width_range{4, 480};
inline constexpr Range count_range{1, 64};
inline constexpr float degree = std::numbers::pi_v<float> / 180;
inline constexpr float widest_swing = 75;

/// Each throws an Error that gives the cause and the cure.
void check(const steeple_prop& prop);
void check(const steeple_prop_motion& motion);
void check(const steeple_joint& joint);
void check(const steeple_scenery& scenery);

inline float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline float length_of(Vec2 vector) { return std::sqrt(dot(vector, vector)); }
inline Vec2 turned(Vec2 vector, float angle) {
    const float sine = std::sin(angle);
    const float cosine = std::cos(angle);
    return {vector.x * cosine - vector.y * sine, vector.x * sine + vector.y * cosine};
}

inline std::span<const Vec2> corners_of(const steeple_prop& prop) {
    return {prop.corners, std::min<std::size_t>(prop.corner_count, STEEPLE_PROP_CORNER_LIMIT)};
}
/// How far its farthest point is from its position.
float reach_of(const steeple_prop& prop);

struct Outline {
    Vec2 position;
    steeple_shape shape;
};

/// What bodies meet of a prop. A circle, and a prop that lies square, is put on whole pixels, so that its sides are
/// flush with tiles.
Outline outline_of(const steeple_prop& prop, const steeple_prop_motion& motion);

} // namespace steeple::host::physics
