// What goes with the terrain and cannot be touched: recessed masonry, shadows, and what grows on or hangs from ledges.
#pragma once

#include "frontend/stock/look/theme.hpp"
#include "frontend/stock/look/tile_grid.hpp"

namespace steeple::host {

/// On a canvas that began clear, before the solids. None of it has a bright edge.
void paint_dressing(Canvas& canvas, const TileGrid& grid, const ScreenLook& setting, const Grains& grains);

} // namespace steeple::host
