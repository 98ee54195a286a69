#include "look/terrain_decoration.hpp"

#include "look/backdrop.hpp"
#include "look/terrain_painter.hpp"

#include <steeple/noise.hpp>

namespace steeple::tower {
namespace {

constexpr int half_tile = tile_size / 2;

/// Fake tiles, with their steps rounded off so that arches and braces are smooth: a pixel is masonry if most of the
/// square around it is.
class Recess {
public:
    explicit Recess(const TileGrid& grid) {
        for (int row = -1; row <= screen_rows; ++row)
            for (int column = -1; column <= screen_columns; ++column) shape(grid, column, row);
    }

    void paint(Canvas& canvas, const Theme& theme) const {
        const Material& stone = theme.stone;
        const Pixel base = theme.recess.value_or(mix(stone.shades[2], theme.tones[1], 0.6F));
        std::array<Pixel, 7> shades;
        for (int step = -3; step <= 3; ++step)
            shades[step + 3] = mix(base, stone.shades[step < 0 ? 0 : 4], 0.1F * static_cast<float>(std::abs(step)));
        for (const Box square : squares_)
            canvas.for_each_pixel(square, [&](int x, int y, Pixel& pixel) {
                if (!has(x, y)) return;
                const bool shaded = !has(x + 2, y) || !has(x, y + 1);
                pixel = shades[3 + (!has(x - 1, y) && has(x, y - 3) ? 2 : shaded ? -3 : grain_row(stone.grain, y)[x])];
            });
    }

private:
    static int filled(const TileGrid& grid, int column, int row) {
        const Cell& cell = grid.at(column, std::clamp(row, 0, screen_rows - 1));
        if (cell.role != Role::shaped) return cell.role == Role::recessed ? 1 : 0;
        // A slope's open half is masonry only where it lies against some.
        const bool backed = grid.role(column + cell.tile.normal_x, row) == Role::recessed ||
                            grid.role(column, row + cell.tile.normal_y) == Role::recessed;
        return backed || !steeple::has(cell.tile, trait::slope) ? 1 : 0;
    }
    /// The end of something one tile thick, such as the arm of a cross, which rounding would melt.
    static bool is_tip(const TileGrid& grid, int column, int row) {
        const int beside = filled(grid, column - 1, row) + filled(grid, column + 1, row);
        return beside + filled(grid, column, row - 1) + filled(grid, column, row + 1) <= 1;
    }

    void shape(const TileGrid& grid, int column, int row) {
        bool near_fake = false, near_tip = false;
        for (int i = 0; i < 9; ++i)
            if (const Point at{column + i % 3 - 1, row + i / 3 - 1}; grid.role(at.x, at.y) == Role::recessed) {
                near_fake = true;
                near_tip |= is_tip(grid, at.x, at.y);
            }
        if (!near_fake) return;
        const Box box = squares_.emplace_back(Box{column * tile_size, row * tile_size, tile_size, tile_size});
        // How much of the square around a pixel lies in the tiles before, at and after its own.
        const auto weigh = [=](int offset, int before, int at, int after) {
            return near_tip ? at * window : before * (tile_size - 1 - offset) + at * tile_size + after * offset;
        };
        std::array<std::array<int, tile_size>, 3> across{};
        for (int i = 0; i < 3; ++i)
            for (int x = 0; x < tile_size; ++x)
                across[i][x] = weigh(x, filled(grid, column - 1, row + i - 1), filled(grid, column, row + i - 1),
                                     filled(grid, column + 1, row + i - 1));
        for (int y = 0; y < tile_size; ++y)
            for (int x = 0; x < tile_size; ++x)
                mask_[index(box.x + x, box.y + y)] =
                    2 * weigh(y, across[0][x], across[1][x], across[2][x]) > window * window ? 1 : 0;
    }

    static constexpr int window = 2 * tile_size - 1;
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
            canvas.for_each_pixel(box, [&](int x, int y, Pixel& pixel) {
                if (blocks_at(cell.tile, x - box.x, y - box.y))
                    pixel = mix_with_alpha(pixel, theme.stone.shades[0], weight);
            });
        }
}

void paint_icicle(Canvas& canvas, const Tile& tile, Point corner) {
    if (noise(tile.row, tile.column) > 0.6F) return;
    const int length = noise_between(4, 15, tile.column + 99, tile.row);
    const Point root{corner.x + noise_between(1, 4, tile.column, tile.row), corner.y};
    const auto tint = [&](Box box, Pixel colour) {
        canvas.for_each_pixel(box, [=](int, int, Pixel& pixel) { pixel = mix_with_alpha(pixel, colour, 170); });
    };
    tint({root.x, root.y, 1, length / 3}, rgb(0x94D4F0));
    tint({root.x + 1, root.y, 1, length}, rgb(0x68B0E0));
    tint({root.x + 2, root.y, 1, length / 2}, rgb(0x3C7CBC));
}

/// Sets a theme's pieces along the stone. Choices are seeded by the tile, so they never change.
class Ledges {
public:
    Ledges(Canvas& canvas, const TileGrid& grid, const ScreenLook& setting)
        : canvas_{canvas}, grid_{grid}, theme_{setting.theme}, painter_{canvas, palette_of(setting)} {}

    void dress(int column, int row) {
        const Cell& cell = grid_.at(column, row);
        if (cell.role != Role::shaped || !cell.stock || has(cell.tile, trait::slope)) return;
        const Point corner{column * tile_size, row * tile_size};
        const Point underside{corner.x + half_tile, corner.y + tile_size};
        if (has(cell.tile, trait::slippery) && is_open(column, row + 1))
            paint_icicle(canvas_, cell.tile, {corner.x, underside.y});
        if (!cell.is_stone()) return;

        const float luck = noise(cell.tile.column, cell.tile.row);
        // The corners that are landed on stay clear.
        if (luck < 0.45F && has_face(column - 1, row, -1) && has_face(column, row, -1) && has_face(column + 1, row, -1))
            set(theme_.above, cell.tile, {underside.x, corner.y}, luck < 0.22F);
        if (!has_face(column, row, 1)) return;
        for (const int side : {-1, 1}) {
            const bool meets_wall =
                grid_.at(column + side, row + 1).is_stone() && grid_.at(column + side, row + 3).is_stone();
            if (meets_wall && has_face(column - side, row, 1) && has_face(column - 2 * side, row, 1))
                return set(theme_.brackets, cell.tile, {underside.x + side * half_tile, underside.y}, side > 0);
        }
        const bool is_inner =
            grid_.role(column - 1, row) == Role::shaped && grid_.role(column + 1, row) == Role::shaped;
        if (luck > 0.3F && is_inner && column % 2 == 0) set(theme_.beneath, cell.tile, underside, luck > 0.65F);
    }

private:
    [[nodiscard]] bool is_open(int column, int row) const {
        const Role role = grid_.role(column, row);
        return role == Role::air || role == Role::liquid;
    }
    /// Whether a solid has room for dressing above it (-1) or below it (1).
    [[nodiscard]] bool has_face(int column, int row, int side) const {
        return grid_.role(column, row) == Role::shaped && is_open(column, row + side) &&
               is_open(column, row + 2 * side);
    }
    void set(const Pieces& pieces, const Tile& tile, Point at, bool mirrored) {
        if (pieces.empty()) return;
        const int choice = noise_between(0, static_cast<int>(pieces.size()) - 1, tile.row + 7, tile.column);
        const Placement place{{static_cast<float>(at.x), static_cast<float>(at.y)}, mirrored};
        for (const Mark& mark : *pieces[choice]) painter_.paint(mark, place);
    }

    Canvas& canvas_;
    const TileGrid& grid_;
    const Theme& theme_;
    MarkPainter painter_;
};

} // namespace

void paint_dressing(Canvas& canvas, const TileGrid& grid, const ScreenLook& setting) {
    Recess{grid}.paint(canvas, setting.theme);
    if (setting.theme.shadow > 0) paint_shadows(canvas, grid, setting.theme);
    Ledges ledges{canvas, grid, setting};
    for (int row = 0; row < screen_rows; ++row)
        for (int column = 0; column < screen_columns; ++column) ledges.dress(column, row);
}

} // namespace steeple::tower
