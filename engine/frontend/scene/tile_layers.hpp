// Draws the art of a map from Tiled.
#pragma once

#include "level/tile_art.hpp"

#include <steeple/canvas.hpp>

namespace steeple::host {

/// Those of its layers that belong to a stock layer. The ones before the first that scrolls with the level are the
/// backdrop, and those above the start's go with "liquid", in front of the player.
void draw_tile_layers(Canvas& canvas, const TileArt& art, StockLayer part, Box view, std::int64_t clock);

} // namespace steeple::host
