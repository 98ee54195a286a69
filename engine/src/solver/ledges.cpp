#include "solver/ledges.hpp"

namespace steeple::solver {
namespace {

constexpr std::uint32_t firm = trait::solid | trait::sinking;

int tile_at(int pixel) { return pixel >= 0 ? pixel / tile_size : (pixel - tile_size + 1) / tile_size; }

/// A mod's block may hold a body up without being solid, as a one-way platform does.
bool may_bear(const Tile& tile) {
    constexpr std::uint32_t airy = trait::liquid | trait::marker | trait::windless | trait::snapping | trait::slope;
    return tile.block != nullptr && !has(tile, airy);
}

} // namespace

Footing Ledges::under(const Body& body) {
    const Box box = hitbox(body);
    const int feet = body.upside_down ? box.y : box.y + box.height;
    const int sole = body.upside_down ? feet - 1 : feet;

    std::optional<Tile> bearer;
    if (is_supported(body) && (feet % tile_size == 0 || body.in_sand)) {
        for (int column = tile_at(box.x); column <= tile_at(box.x + box.width - 1); ++column) {
            const Tile tile = terrain_.tile(column, tile_at(sole));
            if (has(tile, firm) || (!bearer && may_bear(tile))) bearer = tile;
        }
    }
    if (bearer) {
        const std::uint64_t key =
            mix(mix(mix(mix(mix(0, bearer->row), bearer->column), box.width), box.height), body.upside_down ? 1 : 0);
        const auto [entry, is_new] = known_.try_emplace(key);
        if (is_new) entry->second = trace(*bearer, body, body.upside_down ? 1 : -1);
        return entry->second;
    }

    const Ledge here{body.screen, box.x, box.x + box.width, feet};
    if (const Handle collider = terrain_.query({box.x, sole, box.width, 1}, body.screen).collider; collider.id != 0)
        return {collider.id, here};
    return {mix(mix(2, tile_at(box.x)), tile_at(feet)), here};
}

Footing Ledges::trace(Tile tile, const Body& body, int up) const {
    // All depths of a bed of sand are the one ledge.
    while (has(tile, trait::sinking) && has(terrain_.tile(tile.column, tile.row + up), trait::sinking))
        tile = terrain_.tile(tile.column, tile.row + up);

    const auto continues = [&](int column) {
        const Tile next = terrain_.tile(column, tile.row);
        return has(tile, firm) ? has(next, firm) : next.block == tile.block;
    };
    const auto is_walled = [&](int column) {
        for (int rows = 1; (rows - 1) * tile_size < body.height; ++rows)
            if (has(terrain_.tile(column, tile.row + rows * up), trait::solid | trait::slope)) return true;
        return false;
    };
    const auto end_toward = [&](int step) {
        int end = tile.column;
        for (int column = end + step; column >= 0 && column < terrain_.level().width / tile_size && !is_walled(column);
             column += step) {
            if (continues(column))
                end = column;
            else if (std::abs(column - end) * tile_size >= body.width)
                break;
        }
        return end;
    };

    const int y = (up < 0 ? tile.row : tile.row + 1) * tile_size;
    const Ledge ledge{screen_at(y + up * body.height / 2, terrain_.level().screen_count), end_toward(-1) * tile_size,
                      (end_toward(1) + 1) * tile_size, y};
    return {mix(mix(mix(3, up), ledge.left), y), ledge};
}

} // namespace steeple::solver
