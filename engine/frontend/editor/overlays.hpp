// All that the editor draws over the map.
#pragma once

#include "frontend/draw/font.hpp"
#include "frontend/editor/flights.hpp"
#include "frontend/editor/insight.hpp"
#include "frontend/editor/workbench.hpp"

namespace steeple::host {

/// Which are shown.
struct Overlays {
    bool fan = true, reach = true, route = true, tiles = false;
};

/// The world's pixel in the middle of a tile.
inline Point middle_of(TilePlace place) {
    return {place.column * tile_size + tile_size / 2,
            place.row * tile_size + tile_size / 2 - place.screen * screen_height};
}

/// `trail` is that of the last attempt. It may draw beyond the view's area.
void draw_overlays(Canvas& canvas, const Font& font, const Workbench& bench, const Overlays& shown,
                   const Findings& findings, const std::vector<Flight>& fan, const std::vector<Vec2>& trail);

} // namespace steeple::host
