#include "frontend/scene/dressing.hpp"

#include "frontend/art/noise.hpp"
#include "frontend/scene/backdrop.hpp"
#include "frontend/scene/terrain_painter.hpp"

namespace steeple::host {
namespace {

constexpr int half_tile = tile_size / 2;

/// Fake tiles, with their steps cut to diagonals so that arches and braces are smooth. The screen is walked in squares
/// that join the middles of four tiles.
class Recess {
public:
    explicit Recess(const TileGrid& grid) {
        for (int row = -1; row < screen_rows; ++row)
            for (int column = -1; column < screen_columns; ++column) {
                unsigned filled = 0, fake = 0;
                for (unsigned corner = 0; corner < 4; ++corner) {
                    const Cell& cell = grid.at(column + static_cast<int>(corner % 2), row + static_cast<int>(corner / 2));
                    fake |= (cell.role == Role::recessed ? 1U : 0U) << corner;
                    filled |= (cell.role == Role::shaped ? 1U : 0U) << corner;
                }
                if (fake == 0) continue;
                const Point origin{column * tile_size + half_tile, row * tile_size + half_tile};
                squares_.push_back({origin.x, origin.y, tile_size, tile_size});
                for (int y = 0; y < tile_size; ++y)
                    for (int x = 0; x < tile_size; ++x)
                        mask_[index(origin.x + x, origin.y + y)] = covers(filled | fake, x, y) ? 1 : 0;
            }
    }

    void paint(Canvas& canvas, const Setting& setting, const Grains& grains) const {
        const Material& stone = setting.theme.stone;
        const Pixel base = mix(stone.shades[2], palette_of(setting).colour({.tone = 3, .own = {}}), 0.6F);
        std::array<Pixel, 7> shades;
        for (int step = -3; step <= 3; ++step)
            shades[step + 3] = mix(base, stone.shades[step < 0 ? 0 : 4], 0.085F * static_cast<float>(std::abs(step)));
        for (const Box square : squares_)
            canvas.each(square, [&](int x, int y, Pixel& pixel) {
                if (!has(x, y)) return;
                const bool shaded = !has(x + 2, y) || !has(x, y + 1);
                pixel = shades[3 + (!has(x - 1, y) && has(x, y - 3) ? 2 : shaded ? -3 : grains.row(stone.grain, y)[x])];
            });
    }

private:
    /// `corners` has a bit for each filled corner of a square, in reading order.
    static bool covers(unsigned corners, int x, int y) {
        const unsigned nearest = (x < half_tile ? 0U : 1U) + (y < half_tile ? 0U : 2U);
        const bool in_corner = std::min(x, tile_size - 1 - x) + std::min(y, tile_size - 1 - y) < half_tile;
        const bool is_filled = (corners >> nearest & 1U) != 0;
        if (in_corner) return is_filled;
        const bool is_diagonal = corners == 0b0110 || corners == 0b1001;
        return std::popcount(corners) == 2 ? is_filled || is_diagonal : std::popcount(corners) > 2;
    }
    static constexpr int stride = screen_width + 2 * tile_size;
    static int index(int x, int y) { return (y + tile_size) * stride + x + tile_size; }
    [[nodiscard]] bool has(int x, int y) const { return mask_[index(x, y)] != 0; }

    std::vector<Box> squares_;
    std::vector<std::uint8_t> mask_ = std::vector<std::uint8_t>(index(0, screen_height + tile_size));
};

/// Down and to the right of each solid, as the light comes from the upper left.
void paint_shadows(Canvas& canvas, const TileGrid& grid, const Theme& theme) {
    constexpr Point offset{4, 6};
    const auto weight = static_cast<std::uint32_t>(theme.shadow * 256);
    const auto is_full = [&](int column, int row) {
        return grid.role(column, row) == Role::shaped && !has(grid.at(column, row).tile, trait::slope);
    };
    for (int row = -1; row < screen_rows; ++row)
        for (int column = -1; column < screen_columns; ++column) {
            const Cell& cell = grid.at(column, row);
            if (cell.role != Role::shaped) continue;
            if (is_full(column + 1, row) && is_full(column, row + 1) && is_full(column + 1, row + 1)) continue;
            const Box box{column * tile_size + offset.x, row * tile_size + offset.y, tile_size, tile_size};
            canvas.each(box, [&](int x, int y, Pixel& pixel) {
                if (blocks_at(cell.tile, x - box.x, y - box.y)) pixel = blend(pixel, theme.stone.shades[0], weight);
            });
        }
}

void paint_icicle(Canvas& canvas, const Tile& tile, Point corner) {
    if (chance(tile.row, tile.column) > 0.6F) return;
    const int length = pick(4, 15, tile.column + 99, tile.row);
    const Point root{corner.x + pick(1, 4, tile.column, tile.row), corner.y};
    const auto tint = [&](Box box, Pixel colour) {
        canvas.each(box, [=](int, int, Pixel& pixel) { pixel = blend(pixel, colour, 170); });
    };
    tint({root.x, root.y, 1, length / 3}, rgb(0x94D4F0));
    tint({root.x + 1, root.y, 1, length}, rgb(0x68B0E0));
    tint({root.x + 2, root.y, 1, length / 2}, rgb(0x3C7CBC));
}

/// Sets a theme's pieces along the stone. Choices are seeded by the world's tiles, so screens join.
class Ledges {
public:
    Ledges(Canvas& canvas, const TileGrid& grid, const Setting& setting, const Grains& grains)
        : canvas_{canvas}, grid_{grid}, theme_{setting.theme}, painter_{canvas, grains, palette_of(setting)} {}

    void dress(int column, int row) {
        const Cell& cell = grid_.at(column, row);
        if (cell.role != Role::shaped || !cell.stock || has(cell.tile, trait::slope)) return;
        const Point corner{column * tile_size, row * tile_size};
        const Point underside{corner.x + half_tile, corner.y + tile_size};
        if (has(cell.tile, trait::slippery) && is_open(column, row + 1))
            paint_icicle(canvas_, cell.tile, {corner.x, underside.y});
        if (!cell.is_stone()) return;

        const float luck = chance(cell.tile.column, cell.tile.row);
        // The corners that are landed on stay clear.
        if (luck < 0.45F && has_face(column - 1, row, -1) && has_face(column, row, -1) && has_face(column + 1, row, -1))
            set(theme_.above, cell.tile, {underside.x, corner.y}, luck < 0.22F);
        if (!has_face(column, row, 1)) return;
        for (const int side : {-1, 1}) {
            const bool meets_wall = grid_.at(column + side, row + 1).is_stone() && grid_.at(column + side, row + 3).is_stone();
            if (meets_wall && has_face(column - side, row, 1) && has_face(column - 2 * side, row, 1))
                return set(theme_.brackets, cell.tile, {underside.x + side * half_tile, underside.y}, side > 0);
        }
        const bool is_inner = grid_.role(column - 1, row) == Role::shaped && grid_.role(column + 1, row) == Role::shaped;
        if (luck > 0.45F && is_inner) set(theme_.beneath, cell.tile, underside, luck > 0.72F);
    }

private:
    [[nodiscard]] bool is_open(int column, int row) const {
        const Role role = grid_.role(column, row);
        return role == Role::air || role == Role::liquid;
    }
    /// Whether a solid has room for dressing above it (-1) or below it (1).
    [[nodiscard]] bool has_face(int column, int row, int side) const {
        return grid_.role(column, row) == Role::shaped && is_open(column, row + side) && is_open(column, row + 2 * side);
    }
    void set(const Pieces& pieces, const Tile& tile, Point at, bool mirrored) {
        if (pieces.empty()) return;
        const int choice = pick(0, static_cast<int>(pieces.size()) - 1, tile.row + 7, tile.column);
        const Placement place{{static_cast<float>(at.x), static_cast<float>(at.y)}, mirrored};
        for (const Mark& mark : *pieces[choice]) painter_.paint(mark, place);
    }

    Canvas& canvas_;
    const TileGrid& grid_;
    const Theme& theme_;
    MarkPainter painter_;
};

} // namespace

void paint_dressing(Canvas& canvas, const TileGrid& grid, const Setting& setting, const Grains& grains) {
    Recess{grid}.paint(canvas, setting, grains);
    if (setting.theme.shadow > 0) paint_shadows(canvas, grid, setting.theme);
    Ledges ledges{canvas, grid, setting, grains};
    for (int row = 1 - TileGrid::margin; row <= screen_rows; ++row)
        for (int column = 0; column < screen_columns; ++column) ledges.dress(column, row);
}

} // namespace steeple::host
