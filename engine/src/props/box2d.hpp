// Between our pixels and ticks and Box2D's metres and seconds. y points down in both.
#pragma once

#include "props/edges.hpp"

#include <box2d/box2d.h>

namespace steeple::host::physics {

/// Box2D lets shapes overlap by 5 mm, which this makes a sixth of a pixel. A power of two converts exactly.
inline constexpr float pixels_per_metre = 32;
inline constexpr float ticks_per_second = 60;

inline b2Vec2 metres(Vec2 point) { return {point.x / pixels_per_metre, point.y / pixels_per_metre}; }
inline Vec2 pixels(b2Vec2 point) { return {point.x * pixels_per_metre, point.y * pixels_per_metre}; }
inline b2Vec2 per_second(Vec2 velocity) { return metres(velocity * ticks_per_second); }
inline Vec2 per_tick(b2Vec2 velocity) { return pixels(velocity) * (1 / ticks_per_second); }
inline b2Vec2 per_second_squared(Vec2 acceleration) { return per_second(acceleration * ticks_per_second); }

/// `skin` is the rounding that Box2D adds round the edge, in metres.
inline b2Fixture& add_edge(b2Body& ground, const Edge& edge, float skin = b2_polygonRadius) {
    b2EdgeShape shape;
    shape.SetOneSided(metres(edge.before), metres(edge.from), metres(edge.to), metres(edge.after));
    shape.m_radius = skin;
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.friction = edge.slippery ? 0.005F : 0.5F;
    fixture.restitutionThreshold = per_second({1, 0}).x;
    return *ground.CreateFixture(&fixture);
}

} // namespace steeple::host::physics
