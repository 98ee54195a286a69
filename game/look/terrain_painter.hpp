// Draws tiles from their traits. Only what stops the player gets a bright edge, and it is exactly where it stops.
#pragma once

#include "look/theme.hpp"
#include "look/tile_grid.hpp"

namespace steeple::tower {

/// Whether a tile blocks at one of its pixels, counted from its top-left corner.
bool blocks_at(const Tile& tile, int x, int y);

/// The solids and mods' blocks, on a canvas that began clear. A mod's block takes its own colour, and one that is
/// switched off is a faint outline.
void paint_terrain(Canvas& canvas, const TileGrid& grid, const Theme& theme);

/// Each collider that is on, as a mod's block of its colour would look.
void paint_colliders(Canvas& canvas, const WorldView& world, int screen);

} // namespace steeple::tower
