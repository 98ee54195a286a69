// The level as Box2D is given it. Boxes catch on the seams between tiles, so it gets only their outline, in long edges
// that know their neighbours.
#pragma once

#include <steeple/c/colliders.h>
#include <steeple/terrain.hpp>

#include <functional>

namespace steeple::host::physics {

/// In world pixels. Edges go clockwise round what is solid, and stop only what comes from outside.
struct Edge {
    /// The corner before `from`.
    Vec2 before;
    Vec2 from;
    Vec2 to;
    /// The corner after `to`.
    Vec2 after;
    bool slippery;
    /// Null for the level's.
    Handle collider;

    [[nodiscard]] Box bounds() const;
};

using TileSource = std::function<Tile(int column, int row)>;

/// Of the solid tiles, slopes and sand of one screen, from 0, and of a wall along each of its sides. A free level is
/// traced in bands of that height, which count down from 0.
std::vector<Edge> trace_screen(int screen, int columns, const TileSource& tile_at);

void trace_collider(Handle collider, const steeple_shape& shape, Vec2 position, std::vector<Edge>& edges);

/// The screen that holds a row of pixels. Unlike `screen_at`, it goes on past both ends of the level.
constexpr int screen_holding(int y) { return y >= 0 ? -(y / screen_height) : (screen_height - 1 - y) / screen_height; }

} // namespace steeple::host::physics
