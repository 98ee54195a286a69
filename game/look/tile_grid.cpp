#include "look/tile_grid.hpp"

#include <steeple/colliders.hpp>

namespace steeple::tower {
namespace {

Role role_of(const Tile& tile, bool stock) {
    if (has(tile, trait::slope) ? tile.normal_x != 0 : has(tile, trait::solid | trait::sinking)) return Role::shaped;
    if (has(tile, trait::liquid)) return Role::liquid;
    if (!stock) return Role::mist;
    return has(tile, trait::supports_slopes) ? Role::recessed : Role::air;
}

} // namespace

TileGrid::TileGrid(const WorldView& world, int screen, const Assets& assets) {
    std::map<std::string_view, bool> has_picture;
    const Terrain terrain = world.terrain();
    const int highest_row = (1 - terrain.level().screen_count) * screen_rows;
    cells_.reserve(std::size_t{screen_rows + 2 * margin} * screen_columns);
    for (int row = -margin; row < screen_rows + margin; ++row)
        for (int column = 0; column < screen_columns; ++column) {
            Cell& cell = cells_.emplace_back();
            cell.tile = terrain.tile(column, std::clamp(row - screen * screen_rows, highest_row, screen_rows - 1));
            if (cell.tile.block == nullptr || has(cell.tile, trait::marker)) continue;
            const std::string_view block = cell.tile.block;
            cell.stock = block.starts_with("steeple.");
            cell.role = Colliders{world}.is_tile_on(column, cell.tile.row) ? role_of(cell.tile, cell.stock) : Role::off;
            if (cell.role != Role::mist) continue;
            if (!has_picture.contains(block))
                has_picture[block] = assets.find("blocks/" + std::string{block} + ".png").has_value();
            if (has_picture[block]) cell.role = Role::air;
        }
}

bool TileGrid::is_stale(const WorldView& world) const {
    return std::ranges::any_of(cells_, [&](const Cell& cell) {
        return cell.tile.block != nullptr && !has(cell.tile, trait::marker) &&
               Colliders{world}.is_tile_on(cell.tile.column, cell.tile.row) == (cell.role == Role::off);
    });
}

} // namespace steeple::tower
