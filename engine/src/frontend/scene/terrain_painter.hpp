// Draws tiles from their traits. Only what stops the player gets a bright edge, and it is exactly where it stops.
#pragma once

#include "frontend/scene/theme.hpp"

namespace steeple::host {

/// How far the top of a screen is below the world's origin.
constexpr int screen_top(int screen) { return -screen * screen_height; }

/// Whether a tile blocks at one of its pixels, counted from its top-left corner.
bool blocks_at(const Tile& tile, int x, int y);

/// Everything that keeps still. A mod's block takes its own colour, and one that is switched off is a faint outline.
void paint_terrain(Canvas& canvas, const WorldView& world, const Theme& theme, int screen);

/// Each collider that is on, as a mod's block of its colour would look.
void paint_colliders(Canvas& canvas, const WorldView& world, const Theme& theme, int screen);

/// Liquid goes over whatever is in it, and ripples with the clock.
void paint_liquid(Canvas& canvas, const WorldView& world, int screen);

} // namespace steeple::host
