#include "look/terrain_painter.hpp"

#include <steeple/canvas.hpp>
#include <steeple/noise.hpp>
#include <steeple/props.hpp>

namespace steeple::tower {
namespace {

constexpr Material ice{{rgb(0x24488C), rgb(0x3C7CBC), rgb(0x50A0D8), rgb(0x94D4F0), rgb(0xB0E8F8)},
                       {rgb(0xFFFFFF), rgb(0xB8F4FF)},
                       Grain::ice};
constexpr Material snow{{rgb(0x8490BC), rgb(0xA8B4D8), rgb(0xD4DCF0), rgb(0xE8EEFA), rgb(0xC4CEE8)},
                        {rgb(0xFFFFFF), rgb(0xFFFFFF)},
                        Grain::plain};
constexpr Material sand{{rgb(0x6C4C38), rgb(0x8C6840), rgb(0xB08C50), rgb(0xC8A860), rgb(0xB08C50)},
                        {rgb(0xE8D088), rgb(0xD0B46C)},
                        Grain::plain};

Pixel colour_of(const Tile& tile) { return {tile.colour.red, tile.colour.green, tile.colour.blue}; }

Material own_material(const Tile& tile) {
    const auto dark = [&](float amount) { return mix(colour_of(tile), rgb(0x140C24), amount); };
    const auto light = [&](float amount) { return mix(colour_of(tile), rgb(0xFFFCE0), amount); };
    return {{dark(0.6F), dark(0.45F), dark(0.15F), dark(0), light(0.25F)},
            {light(0.7F), light(0.35F)},
            has(tile, trait::slippery) ? Grain::ice : Grain::brick};
}

Material material_of(const Cell& cell, const Theme& theme) {
    if (!cell.stock) return own_material(cell.tile);
    if (has(cell.tile, trait::slippery)) return ice;
    if (has(cell.tile, trait::snowy)) return snow;
    return has(cell.tile, trait::sinking) ? sand : theme.stone;
}

/// How far each pixel of a screen is from the air, seeing a little of the screens above and below.
class Depths {
public:
    /// Deeper pixels all count as this.
    static constexpr int limit = 3 * tile_size;

    explicit Depths(const TileGrid& grid) {
        for (int row = -limit / tile_size; row < screen_rows + limit / tile_size; ++row)
            for (int column = -1; column <= screen_columns; ++column) {
                const Cell& cell = grid.at(column, row);
                if (cell.role != Role::shaped) continue;
                const Point corner{column * tile_size, row * tile_size};
                for (int y = 0; y < tile_size; ++y)
                    std::fill_n(&depths_[index(corner.x, corner.y + y)], tile_size, limit);
                if (has(cell.tile, trait::slope))
                    for (int i = 0; i < tile_size * tile_size; ++i)
                        if (!blocks_at(cell.tile, i % tile_size, i / tile_size))
                            depths_[index(corner.x + i % tile_size, corner.y + i / tile_size)] = 0;
                if (column >= 0 && column < screen_columns) corners_.push_back(corner);
            }
        for (const Point corner : corners_) relax(corner, 1);
        std::for_each(corners_.rbegin(), corners_.rend(), [&](Point corner) {
            relax({corner.x + tile_size - 1, corner.y + tile_size - 1}, -1);
        });
    }

    /// 0 in the air. The columns beside the screen repeat its own, so walls have no edge there.
    [[nodiscard]] int at(int x, int y) const { return depths_[index(x, y)]; }

private:
    static constexpr int stride = screen_width + 2 * tile_size;
    static int index(int x, int y) { return (y + limit + 1) * stride + x + tile_size; }

    /// Carries distances across a tile from the corner at `start`.
    void relax(Point start, int step) {
        std::uint8_t* row = &depths_[index(start.x, start.y)];
        for (int y = 0; y < tile_size; ++y, row += step * stride) {
            int beside = row[-step];
            for (int x = 0; x != step * tile_size; x += step) {
                beside = std::min<int>(row[x], std::min<int>(beside, row[x - step * stride]) + 1);
                row[x] = static_cast<std::uint8_t>(beside);
            }
        }
    }

    std::vector<Point> corners_;
    std::vector<std::uint8_t> depths_ = std::vector<std::uint8_t>(index(0, screen_height + limit + 1));
};

/// A shade from 0 to 3.
int texture(const Tile& tile, const std::int8_t* grain, int x, int y) {
    if (has(tile, trait::snowy)) {
        const int drift = static_cast<int>(smooth_noise(x, 5, y / tile_size) * 4);
        return wrap(y, tile_size) <= 3 + drift ? 3 : smooth_noise(x, 19, y / tile_size) < 0.5F ? 1 : 2;
    }
    if (has(tile, trait::sinking))
        return wrap(y + static_cast<int>(smooth_noise(x, 9, 0) * 4), 5) == 0 ? 1 : noise(x, y) < 0.1F ? 3 : 2;
    return 2 + grain[x];
}

/// Stone darkens with depth, down to a trace of its texture.
class SolidPainter {
public:
    SolidPainter(Canvas& canvas, const TileGrid& grid, const Theme& theme)
        : canvas_{canvas}, theme_{theme}, depths_{grid} {
        for (int x = 0; x < screen_width; ++x) lips_[x] = 2 + static_cast<int>(smooth_noise(x, 2.5F, 7) * 3.4F);
        const auto& shades = theme.stone.shades;
        for (int gloom = 0; gloom < glooms; ++gloom)
            for (int shade = 0; shade < 4; ++shade)
                gloomy_[gloom][shade] = mix(shades[shade], shades[0], std::array{0.0F, 0.35F, 0.62F, 0.82F}[gloom]);
    }

    void paint(const Cell& cell, Box box) const {
        const Material material = material_of(cell, theme_);
        const bool is_stone = cell.is_stone();
        const Pixel lip = mix(material.top[1], material.shades[2], 0.5F);
        for (int y = box.y; y < box.y + tile_size; ++y) {
            const std::int8_t* const grain = grain_row(material.grain, y);
            Pixel* const row = canvas_.row(y);
            for (int x = box.x; x < box.x + tile_size; ++x) {
                const int depth = depths_.at(x, y);
                if (depth == 0) continue;
                if (depth <= 2 && depths_.at(x, y - depth) == 0)
                    row[x] = material.top[depth - 1];
                else if (depth == 1)
                    row[x] = material.shades[depths_.at(x, y + 1) == 0 ? 3 : 4];
                else if (!is_stone)
                    row[x] = material.shades[texture(cell.tile, grain, x, y)];
                else if (depth <= lips_[x] + 1 && depths_.at(x, y - lips_[x] - 1) == 0)
                    row[x] = depths_.at(x, y - lips_[x]) == 0 ? lip : material.shades[0];
                else
                    row[x] = gloomy_[std::min((depth + (x + y) % 2) / 7, glooms - 1)][2 + grain[x]];
            }
        }
    }

private:
    static constexpr int glooms = 4;

    Canvas& canvas_;
    const Theme& theme_;
    Depths depths_;
    /// How far the colour of a top hangs down its face, in each column.
    std::array<int, screen_width> lips_{};
    std::array<std::array<Pixel, 4>, glooms> gloomy_;
};

void paint_mist(Canvas& canvas, const Tile& tile, Box box) {
    canvas.for_each_pixel(box, [&](int x, int y, Pixel& pixel) {
        pixel = mix_with_alpha(pixel, colour_of(tile), (x + y) % 4 == 0 ? 154 : 77);
    });
}

/// A dotted line around each patch of the block.
void paint_outline(Canvas& canvas, const TileGrid& grid, Point cell, Box box) {
    const Tile& tile = grid.at(cell.x, cell.y).tile;
    const auto ends = [&](int across, int down) {
        const char* beside = grid.at(cell.x + across, cell.y + down).tile.block;
        return beside == nullptr || std::string_view{beside} != tile.block;
    };
    const Pixel colour = mix(colour_of(tile), rgb(0xFFFFFF), 0.4F);
    canvas.for_each_pixel(box, [&](int x, int y, Pixel& pixel) {
        const bool on_edge = (x == box.x && ends(-1, 0)) || (x == box.x + tile_size - 1 && ends(1, 0)) ||
                             (y == box.y && ends(0, -1)) || (y == box.y + tile_size - 1 && ends(0, 1));
        if (on_edge && (x + y) % 4 < 2) pixel = mix_with_alpha(pixel, colour, 154);
    });
}

/// Its texture moves with it.
void paint_collider(Canvas& canvas, const Ref<Collider>& collider, int screen) {
    Shape shape = collider->shape();
    const Box bounds = collider->bounds();
    const int top = screen_top(screen);
    for (Vec2& corner : shape.corners) corner = corner + collider->position();
    std::map<int, std::pair<int, int>> rows;
    scan_polygon(shape.corners, std::max(bounds.y, top - 2),
                 std::min(bounds.y + bounds.height, top + screen_height + 1), [&](int y, int left, int right) {
                     rows[y - top] = {left, right};
                 });
    const auto outside = [&](int x, int y) {
        const auto row = rows.find(y);
        return row == rows.end() || x < row->second.first || x >= row->second.second;
    };

    const Tile tile{0, 0, "", shape.traits, shape.colour, 0, 0};
    const Material material = own_material(tile);
    const auto shade = [&](int x, int y, Pixel& pixel) {
        const Point own{wrap(x - bounds.x, screen_width), y + top - bounds.y};
        if (outside(x, y - 2))
            pixel = material.top[outside(x, y - 1) ? 0 : 1];
        else if (outside(x, y + 1) || outside(x - 1, y) || outside(x + 1, y))
            pixel = material.shades[outside(x, y + 1) ? 3 : 4];
        else
            pixel = material.shades[texture(tile, grain_row(material.grain, own.y), own.x, own.y)];
    };
    for (const auto& [y, row] : rows) {
        const Box box{row.first, y, row.second - row.first, 1};
        if (has(tile, trait::solid | trait::sinking))
            canvas.for_each_pixel(box, shade);
        else if (!has(tile, trait::marker))
            paint_mist(canvas, tile, box);
    }
}

} // namespace

bool blocks_at(const Tile& tile, int x, int y) {
    if (!has(tile, trait::slope)) return has(tile, trait::solid);
    return tile.normal_x != 0 && (2 * x + 1 - tile_size) * tile.normal_x + (2 * y + 1 - tile_size) * tile.normal_y <= 0;
}

void paint_terrain(Canvas& canvas, const TileGrid& grid, const Theme& theme) {
    const SolidPainter solids{canvas, grid, theme};
    for (int row = 0; row < screen_rows; ++row)
        for (int column = 0; column < screen_columns; ++column) {
            const Cell& cell = grid.at(column, row);
            const Box box{column * tile_size, row * tile_size, tile_size, tile_size};
            if (cell.role == Role::shaped) solids.paint(cell, box);
            if (cell.role == Role::mist) paint_mist(canvas, cell.tile, box);
            if (cell.role == Role::off) paint_outline(canvas, grid, {column, row}, box);
        }
}

void paint_colliders(Canvas& canvas, const WorldView& world, int screen) {
    for (const Ref<Collider>& collider : Colliders{world}.all())
        if (!Props{world}.of(collider)) paint_collider(canvas, collider, screen);
}

} // namespace steeple::tower
