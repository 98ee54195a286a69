#include "frontend/editor/screen_markers.hpp"

namespace steeple::host {
namespace {

MapTile marker_tile(Marker marker, int value) {
    const auto red = static_cast<std::uint8_t>(value);
    return MapTile{marker == Marker::wind ? Colour{red, 255, 0} : Colour{red, 0, 255}};
}

bool may_hold(Marker marker, int column) {
    return marker == Marker::wind || (column < screen_columns / 2) == (marker == Marker::left_exit);
}

bool is_marker(MapTile tile, Marker marker, int column) {
    const int red = tile.colour().red;
    const bool is_snow_or_quark = marker == Marker::wind && (red == 255 || red == 182);
    return tile == marker_tile(marker, red) && !is_snow_or_quark && may_hold(marker, column);
}

} // namespace

std::optional<int> marker_on(const Level& level, int screen, Marker marker) {
    const MapTile* tiles = &level.tiles[tile_index(level, {screen})];
    for (int i = level.columns() * level.rows(); i-- > 0;)
        if (!tiles[i].empty() && is_marker(tiles[i], marker, i % level.columns())) return tiles[i].colour().red;
    return {};
}

void set_marker(LevelDocument& document, int screen, Marker marker, std::optional<int> value) {
    const std::shared_ptr<const Level> level = document.level();
    std::optional<Point> home;
    for (int i = 0; i < level->columns() * level->rows(); ++i) {
        const Point place{i % level->columns(),
                          (level->screen_count() - 1 - screen) * screen_rows + i / level->columns()};
        if (is_marker(document.tile(place), marker, place.x)) document.paint(place, {});
        if (!home && document.tile(place).empty() && may_hold(marker, place.x)) home = place;
    }
    if (value && !home) throw Error{"That needs an empty tile on this screen, to be kept in. Erase one."};
    if (value) document.paint(*home, marker_tile(marker, *value));
}

} // namespace steeple::host
