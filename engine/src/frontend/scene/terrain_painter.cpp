#include "frontend/scene/terrain_painter.hpp"

#include "frontend/art/figures.hpp"
#include "frontend/art/noise.hpp"

#include <steeple/colliders.hpp>

namespace steeple::host {
namespace {

constexpr Material ice{
    {rgb(0x2C5C9C), rgb(0x3C7CBC), rgb(0x58A4D8), rgb(0x88CCEC), rgb(0xB0E8F8)}, {rgb(0xFFFFFF), rgb(0xB8F4FF)}, {}};
constexpr Material snow{
    {rgb(0x98A4CC), rgb(0xB0BCDC), rgb(0xD4DCF0), rgb(0xE8EEFA), rgb(0xC4CEE8)}, {rgb(0xFFFFFF), rgb(0xFFFFFF)}, {}};
constexpr Material sand{
    {rgb(0x6C4C38), rgb(0x8C6840), rgb(0xB08C50), rgb(0xC8A860), rgb(0xB08C50)}, {rgb(0xE8D088), rgb(0xD0B46C)}, {}};

bool is_stock(const Tile& tile) { return std::string_view{tile.block}.starts_with("steeple."); }
bool is_off(const WorldView& world, const Tile& tile) {
    return tile.block != nullptr && !Colliders{world}.is_block_on(tile.block);
}
Pixel colour_of(const Tile& tile) { return {tile.colour.red, tile.colour.green, tile.colour.blue}; }

Pixel liquid_colour(const Tile& tile) { return is_stock(tile) ? rgb(0x2890C0) : colour_of(tile); }

Material material_of(const Tile& tile, const Theme& theme) {
    if (!is_stock(tile)) {
        const auto dark = [&](float amount) { return mix(colour_of(tile), rgb(0x140C24), amount); };
        const auto light = [&](float amount) { return mix(colour_of(tile), rgb(0xFFFCE0), amount); };
        return {{dark(0.6F), dark(0.45F), dark(0.15F), dark(0), light(0.25F)}, {light(0.7F), light(0.35F)}, {8, 8}};
    }
    if (has(tile, trait::slippery)) return ice;
    if (has(tile, trait::snowy)) return snow;
    return has(tile, trait::sinking) ? sand : theme.stone;
}

/// How far each pixel of a screen is from the air, seeing a little of the screens above and below.
class Depths {
public:
    /// Deeper pixels all count as this.
    static constexpr int limit = 2 * tile_size;

    Depths(const WorldView& world, int screen) {
        const Terrain terrain = world.terrain();
        const int rows_in_level = terrain.level().screen_count * screen_rows;
        for (int y = -limit; y < screen_height + limit; y += tile_size)
            for (int x = 0; x < screen_width; x += tile_size) {
                const int row =
                    std::clamp((screen_top(screen) + y) / tile_size, screen_rows - rows_in_level, screen_rows - 1);
                const Tile tile = terrain.tile(x / tile_size, row);
                if (is_off(world, tile)) continue;
                for (int i = 0; i < tile_size * tile_size; ++i)
                    if (has(tile, trait::sinking) || blocks_at(tile, i % tile_size, i / tile_size))
                        depths_[index(x + i % tile_size, y + i / tile_size)] = limit;
            }
        for (int y = 1 - limit; y < screen_height + limit; ++y)
            for (int x = 0; x < screen_width; ++x) relax(x, y, -1);
        for (int y = screen_height + limit - 2; y >= -limit; --y)
            for (int x = screen_width - 1; x >= 0; --x) relax(x, y, 1);
    }

    /// 0 in the air. The columns beside the screen repeat its own, so walls have no edge there.
    [[nodiscard]] int at(int x, int y) const { return depths_[index(std::clamp(x, 0, screen_width - 1), y)]; }

private:
    static int index(int x, int y) { return (y + limit) * screen_width + x; }
    void relax(int x, int y, int side) {
        depths_[index(x, y)] =
            static_cast<std::uint8_t>(std::min({at(x, y), at(x + side, y) + 1, at(x, y + side) + 1}));
    }

    std::vector<std::uint8_t> depths_ = std::vector<std::uint8_t>(index(0, screen_height + limit));
};

/// A shade from 0 to 3, by world position so that tiles and screens join.
int texture(const Tile& tile, const Material& material, int x, int y) {
    if (has(tile, trait::slippery))
        return wrap(x + y, 23) < 3 || wrap(x + y, 37) == 5 ? 3 : wrap(x - y / 2, 41) < 14 ? 1 : 2;
    if (has(tile, trait::snowy)) return wrap(y, tile_size) > 3 + static_cast<int>(wave(x, 5, 0) * 4) ? 1 : 3;
    if (has(tile, trait::sinking))
        return wrap(y + static_cast<int>(wave(x, 9, 0) * 4), 5) == 0 ? 1 : chance(x, y) < 0.1F ? 3 : 2;
    const Point size = material.block;
    const int down = wrap(y, size.y);
    const int course = (y - down) / size.y;
    const int along = x + (course & 1) * size.x / 2 + pick(0, size.x / 4, course);
    if (down == size.y - 1 || along % size.x == 0) return 0;
    const float wear = chance(along / size.x, course);
    const int face = wear < 0.2F ? 1 : wear < 0.75F ? 2 : 3;
    return down == 0 && face < 3 ? face + 1 : face;
}

void paint_solid(Canvas& canvas, const Tile& tile, Box box, const Depths& depths, const Theme& theme) {
    const Material material = material_of(tile, theme);
    const bool darkens = is_stock(tile) && !has(tile, trait::slippery | trait::snowy | trait::sinking);
    canvas.each(box, [&](int x, int y, Pixel& pixel) {
        const int depth = depths.at(x, y);
        if (depth == 0) return;
        const int ragged_lip = 2 + static_cast<int>(wave(x, 3, tile.row) * 2.6F);
        if (depths.at(x, y - 1) == 0) {
            pixel = material.top[0];
        } else if (depths.at(x, y - 2) == 0) {
            pixel = material.top[1];
        } else if (depth == 1) {
            pixel = material.shades[depths.at(x, y + 1) == 0 ? 3 : 4];
        } else if (darkens && depths.at(x, y - ragged_lip) == 0) {
            pixel = mix(material.top[1], material.shades[2], 0.5F);
        } else {
            const int gloom =
                darkens ? static_cast<int>(static_cast<float>(depth) / 7 + dither(x, y) * 0.4F - 0.2F) : 0;
            const int shade = texture(tile, material, x, tile.row * tile_size + y - box.y);
            pixel = material.shades[std::max(shade - gloom, 0)];
        }
    });
}

/// Roots and icicles: thin and dim, so that nobody takes them for terrain.
void paint_hangings(Canvas& canvas, const Tile& tile, Box box, const Depths& depths, const Theme& theme) {
    const int x = box.x + pick(1, 5, tile.column, tile.row);
    const int y = box.y + tile_size;
    if (depths.at(x, y) != 0 || depths.at(x, y - 1) == 0 || chance(tile.row, tile.column) > 0.45F) return;
    const int length = pick(3, 13, tile.column + 99, tile.row);
    const Pixel colour = material_of(tile, theme).shades[has(tile, trait::slippery) ? 2 : 1];
    canvas.fill({x, y, 1, length}, colour);
    canvas.fill({x + 1, y, 1, length / 2}, colour);
}

void paint_intangible(Canvas& canvas, const Tile& tile, Box box, const Theme& theme) {
    if (!is_stock(tile))
        canvas.each(box, [&](int x, int y, Pixel& pixel) {
            pixel = mix(pixel, colour_of(tile), (x + y) % 4 == 0 ? 0.6F : 0.3F);
        });
    else if (has(tile, trait::supports_slopes))
        canvas.fill(box, theme.stone.shades[1], 0.55F);
}

/// A dotted line around each patch of the block.
void paint_outline(Canvas& canvas, const Terrain& terrain, const Tile& tile, Box box) {
    const auto ends = [&](int across, int down) {
        const char* beside = terrain.tile(tile.column + across, tile.row + down).block;
        return beside == nullptr || std::string_view{beside} != tile.block;
    };
    const Pixel colour = mix(colour_of(tile), rgb(0xFFFFFF), 0.4F);
    canvas.each(box, [&](int x, int y, Pixel& pixel) {
        const bool on_edge = (x == box.x && ends(-1, 0)) || (x == box.x + tile_size - 1 && ends(1, 0)) ||
                             (y == box.y && ends(0, -1)) || (y == box.y + tile_size - 1 && ends(0, 1));
        if (on_edge && (x + y) % 4 < 2) pixel = mix(pixel, colour, 0.6F);
    });
}

/// Its texture moves with it.
void paint_collider(Canvas& canvas, const Ref<Collider>& collider, const Theme& theme, int screen) {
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
    const Material material = material_of(tile, theme);
    const auto shade = [&](int x, int y, Pixel& pixel) {
        if (outside(x, y - 2))
            pixel = material.top[outside(x, y - 1) ? 0 : 1];
        else if (outside(x, y + 1) || outside(x - 1, y) || outside(x + 1, y))
            pixel = material.shades[outside(x, y + 1) ? 3 : 4];
        else
            pixel = material.shades[texture(tile, material, x - bounds.x, y + top - bounds.y)];
    };
    for (const auto& [y, row] : rows) {
        const Box box{row.first, y, row.second - row.first, 1};
        if (has(tile, trait::solid | trait::sinking))
            canvas.each(box, shade);
        else if (!has(tile, trait::marker))
            paint_intangible(canvas, tile, box, theme);
    }
}

/// Calls `visit(tile, box)` for each tile of a screen that can be seen.
template <class Visit>
void each_tile(const Terrain& terrain, int screen, const Visit& visit) {
    for (int row = 0; row < screen_rows; ++row)
        for (int column = 0; column < screen_columns; ++column) {
            const Tile tile = terrain.tile(column, row - screen * screen_rows);
            if (tile.block != nullptr && !has(tile, trait::marker))
                visit(tile, Box{column * tile_size, row * tile_size, tile_size, tile_size});
        }
}

bool is_shaped(const Tile& tile) {
    return has(tile, trait::slope) ? tile.normal_x != 0 : has(tile, trait::solid | trait::sinking);
}

} // namespace

bool blocks_at(const Tile& tile, int x, int y) {
    if (!has(tile, trait::slope)) return has(tile, trait::solid);
    return tile.normal_x != 0 && (2 * x + 1 - tile_size) * tile.normal_x + (2 * y + 1 - tile_size) * tile.normal_y <= 0;
}

void paint_terrain(Canvas& canvas, const WorldView& world, const Theme& theme, int screen) {
    const Depths depths{world, screen};
    each_tile(world.terrain(), screen, [&](const Tile& tile, Box box) {
        if (is_off(world, tile)) {
            paint_outline(canvas, world.terrain(), tile, box);
        } else if (is_shaped(tile)) {
            paint_hangings(canvas, tile, box, depths, theme);
            paint_solid(canvas, tile, box, depths, theme);
        } else if (has(tile, trait::liquid)) {
            canvas.fill(box, liquid_colour(tile), 0.26F);
        } else {
            paint_intangible(canvas, tile, box, theme);
        }
    });
}

void paint_colliders(Canvas& canvas, const WorldView& world, const Theme& theme, int screen) {
    for (const Ref<Collider>& collider : Colliders{world}.all()) paint_collider(canvas, collider, theme, screen);
}

void paint_liquid(Canvas& canvas, const WorldView& world, int screen) {
    const Terrain terrain = world.terrain();
    if (!has(terrain.level().screens[screen], trait::liquid)) return;
    const int drift = static_cast<int>(world.clock() / 6 % 100000);
    each_tile(terrain, screen, [&](const Tile& tile, Box box) {
        if (!has(tile, trait::liquid) || is_off(world, tile)) return;
        const Pixel colour = liquid_colour(tile);
        const Pixel gleam = mix(colour, rgb(0xFFFFFF), 0.6F);
        canvas.fill(box, colour, 0.16F);
        if (chance(tile.column, tile.row) < 0.08F)
            canvas.fill({box.x + wrap(drift / 3 + tile.row, 4), box.y + 4, 4, 1}, gleam, 0.25F);
        if (terrain.tile(tile.column, tile.row - 1).block != nullptr) return;
        for (int x = box.x; x < box.x + tile_size; ++x)
            canvas.plot(x, box.y + (wave(x + drift, 6, 0) < 0.5F ? 0 : 1), gleam, 0.6F);
    });
}

} // namespace steeple::host
