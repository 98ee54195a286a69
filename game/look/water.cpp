#include "look/water.hpp"

#include <steeple/noise.hpp>

namespace steeple::tower {
namespace {

constexpr Pixel stock_water = rgb(0x1C84B8);
constexpr Pixel abyss = rgb(0x081C48);
constexpr Pixel gleam = rgb(0xA0F0F0);
constexpr int deep = 3;
constexpr int widest_fall = 8;

/// Fake tiles and slopes hold no water, but would leave holes in it if they were drawn dry.
bool can_be_wet(const Cell& cell) {
    return cell.role == Role::liquid || cell.role == Role::recessed ||
           (cell.role == Role::shaped && has(cell.tile, trait::slope));
}

/// Which liquid each tile of a row is under, if any.
using WetRow = std::array<const Cell*, screen_columns>;

WetRow wet_row(const TileGrid& grid, int row, const WetRow& above) {
    WetRow wet{};
    for (int first = 0; first < screen_columns; ++first) {
        int end = first;
        const Cell* liquid = nullptr;
        for (; end < screen_columns && can_be_wet(grid.at(end, row)); ++end)
            if (grid.role(end, row) == Role::liquid) liquid = wet[end] = &grid.at(end, row);
        const auto is_held = [&](int column) { return grid.role(column, row) != Role::air; };
        if (liquid == nullptr && end > first && is_held(first - 1) && is_held(end)) liquid = above[first];
        // Toward the air it ends where the real liquid does.
        int left = first, right = end;
        while (!is_held(first - 1) && left < right && wet[left] == nullptr) ++left;
        while (!is_held(end) && left < right && wet[right - 1] == nullptr) --right;
        std::replace(wet.begin() + left, wet.begin() + right, static_cast<const Cell*>(nullptr), liquid);
        first = end;
    }
    return wet;
}

int beat(std::int64_t clock, int ticks) { return static_cast<int>(clock / ticks % 360000); }

void tint(Canvas& canvas, Box box, Pixel colour, std::uint32_t weight) {
    canvas.for_each_pixel(box, [=](int, int, Pixel& pixel) { pixel = mix_with_alpha(pixel, colour, weight); });
}

/// Crests that travel both ways, so that it never looks like a ledge.
void draw_surface(Canvas& canvas, Point corner, Pixel foam, std::int64_t clock) {
    for (int x = corner.x; x < corner.x + tile_size; ++x) {
        const float swell = smooth_noise(x + beat(clock, 5), 9, 0) + smooth_noise(x - beat(clock, 7), 14, 1);
        const int crest = corner.y + 1 - static_cast<int>(swell * 1.7F);
        tint(canvas, {x, crest, 1, 1}, foam, swell > 1.1F ? 230 : 150);
        tint(canvas, {x, crest + 1, 1, corner.y + 2 - crest}, foam, 70);
    }
}

} // namespace

Water::Water(const TileGrid& grid) {
    const auto is_air = [&](int column, int row) { return grid.role(column, row) == Role::air; };
    WetRow above{};
    std::array<int, screen_columns> depths{};
    std::array<bool, screen_columns> fell{};
    for (int row = -TileGrid::margin; row < screen_rows; ++row) {
        const WetRow wet = wet_row(grid, row, above);
        for (int column = 0; column < screen_columns; ++column) {
            const int from_above = above[column] != nullptr ? std::min(depths[column] + 1, deep) : 0;
            depths[column] = above[column] == nullptr && grid.role(column, row - 1) == Role::shaped ? deep : from_above;
        }
        above = wet;
        for (int first = 0; first < screen_columns && row >= 0; ++first) {
            int end = first;
            while (end < screen_columns && wet[end] != nullptr) ++end;
            if (end == first) continue;
            runs_.push_back({first * tile_size, row * tile_size, (end - first) * tile_size, tile_size});
            const bool falls = end - first <= widest_fall && is_air(first - 1, row) && is_air(end, row);
            for (; first < end; ++first) {
                const Colour own = wet[first]->tile.colour;
                const int open_side = (is_air(first + 1, row) ? 1 : 0) - (is_air(first - 1, row) ? 1 : 0);
                const bool foams = std::exchange(fell[first], falls) && !falls && depths[first] > 0;
                drops_.push_back({{first * tile_size, row * tile_size},
                                  wet[first]->stock ? stock_water : Pixel{own.red, own.green, own.blue},
                                  depths[first],
                                  falls,
                                  foams,
                                  grid.role(first, row) == Role::shaped,
                                  open_side,
                                  is_air(first, row + 1)});
            }
        }
    }
}

void Water::paint_body(Canvas& canvas) const {
    // Slanting shafts of light, by x + y / 2.
    std::array<bool, screen_width + screen_height / 2> shafts{};
    for (int along = 0; bool& lit : shafts) lit = smooth_noise(along++, 17, 5) > 0.66F;
    for (const Drop& drop : drops_)
        for (int y = drop.corner.y; y < drop.corner.y + tile_size; ++y) {
            const int under = drop.depth * tile_size + y - drop.corner.y;
            const Pixel body = mix_with_alpha(drop.colour, abyss, drop.falls ? 0 : y / 24 * 9);
            const Pixel colour = mix_with_alpha(body, gleam, under < 6 ? 70 : under < 14 ? 40 : under < 24 ? 18 : 0);
            const Pixel shaft = mix_with_alpha(colour, gleam, 30 - y / 24 * 2);
            Pixel* const row = canvas.row(y);
            const int down = y - drop.corner.y;
            const int inset = drop.open_below && drop.depth > 0 ? drop.open_side * down : 0;
            const int left = drop.corner.x + std::max(-inset, 0);
            const int right = drop.corner.x + tile_size - std::max(inset, 0);
            for (int x = left; x < right; ++x) {
                const bool is_skin = (x == left && drop.open_side < 0) || (x == right - 1 && drop.open_side > 0) ||
                                     (drop.open_below && down == tile_size - 1);
                row[x] = mix_with_alpha(row[x], is_skin ? gleam : shafts[x + y / 2] ? shaft : colour, 100);
            }
        }
}

void Water::refract(Canvas& canvas, std::int64_t clock) const {
    constexpr std::array sway{0, 1, 1, 2, 2, 1, 1, 0};
    for (const Box run : runs_)
        for (int y = run.y; y < run.y + run.height; ++y) {
            Pixel* const first = canvas.row(y) + run.x;
            std::shift_left(first, first + run.width, sway[wrap((y + beat(clock, 4)) / 3, sway.size())]);
        }
}

void Water::draw_front(Canvas& canvas, std::int64_t clock) const {
    for (const auto& [corner, colour, depth, falls, foams, sloped, open_side, open_below] : drops_) {
        if (sloped || (open_below && open_side != 0 && depth > 0)) continue;
        const Pixel foam = mix_with_alpha(colour, rgb(0xF0FFFF), 190);
        tint(canvas, {corner.x, corner.y, tile_size, tile_size}, colour, 22);
        if (falls) {
            for (int x = corner.x; x < corner.x + tile_size; x += 2)
                canvas.for_each_pixel({x, corner.y, 1, tile_size}, [&](int, int y, Pixel& pixel) {
                    if (wrap(y - beat(clock, 1) * 2 + noise_between(0, 47, x), 48) < 11)
                        pixel = mix_with_alpha(pixel, foam, 90);
                });
        } else if (const int risen = corner.y + beat(clock, 3); noise(corner.x, 3) < 0.3F && depth > 0) {
            // A column of bubbles, one in each stretch of 150 pixels.
            if (const int down = wrap(noise_between(0, 149, corner.x) - risen, 150); down < tile_size) {
                const Point at{corner.x + 2 + static_cast<int>(smooth_noise(corner.y + down, 9, corner.x) * 4),
                               corner.y + down};
                for (const Point side : {Point{-1, 0}, {1, 0}, {0, -1}, {0, 1}})
                    tint(canvas, {at.x + side.x, at.y + side.y, 1, 1}, foam, 110);
            }
        }
        if (foams)
            for (int puff = 0; puff < 3; ++puff) {
                const int seed = beat(clock, 5) + puff * 77;
                canvas.disc(
                    {corner.x + noise_between(-3, 11, seed, corner.x), corner.y + noise_between(-3, 4, corner.x, seed)},
                    noise_between(1, 3, seed + 1, corner.x), foam, 0.6F);
            }
        if (depth == 0) draw_surface(canvas, corner, foam, clock);
        if (depth < deep && noise(corner.x + corner.y, beat(clock + corner.x * 7, 40)) < 0.2F)
            tint(canvas, {corner.x + 1, corner.y + 5, 6 - depth, 1}, foam, 70);
    }
}

} // namespace steeple::tower
