// Convex polygons against hitboxes.
#pragma once

#include <steeple/c/colliders.h>
#include <steeple/terrain.hpp>

namespace steeple::host {

/// Throws unless the shape is a convex polygon of finite corners that encloses something.
void check_shape(const steeple_shape& shape);

Box bounds_of(const steeple_shape& shape, Vec2 position);

/// If the box overlaps the shape by more than an edge, the outward normal of the side that it is least far past.
std::optional<Vec2> overlap_normal(const steeple_shape& shape, Vec2 position, Box box);

} // namespace steeple::host
