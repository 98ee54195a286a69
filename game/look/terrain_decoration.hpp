// What goes with the terrain and cannot be touched: recessed masonry, shadows, and what grows on or hangs from ledges.
#pragma once

#include "look/theme.hpp"
#include "look/tile_grid.hpp"

namespace steeple::tower {

/// On a canvas that began clear, before the solids. None of it has a bright edge.
void paint_dressing(Canvas& canvas, const TileGrid& grid, const ScreenLook& setting);

} // namespace steeple::tower
