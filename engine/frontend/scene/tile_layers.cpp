#include "frontend/scene/tile_layers.hpp"
#include "base/run_time.hpp"

#include <steeple/noise.hpp>
#include <steeple/session.hpp>

#include <cmath>

namespace steeple::host {
namespace {

void lay_over(Pixel& pixel, Rgba colour, float opacity) {
    if (colour.alpha == 0) return;
    const Pixel solid{colour.red, colour.green, colour.blue};
    pixel = colour.alpha == 255 && opacity == 1 ? solid
                                                : mix(pixel, solid, opacity * static_cast<float>(colour.alpha) / 255);
}

/// Null for an empty cell.
const TileArt::Tile* tile_shown(const TileArt& art, std::uint32_t cell, std::int64_t clock) {
    auto tile = art.tiles.find(cell & TileArt::number_bits);
    if (tile != art.tiles.end() && !tile->second.frames.empty()) {
        std::int64_t round = 0;
        for (const auto& frame : tile->second.frames) round += frame.second;
        std::int64_t left = (clock % round + round) * tick_length.count() % round;
        auto frame = tile->second.frames.begin();
        while ((left -= frame->second) >= 0) ++frame;
        tile = art.tiles.find(frame->first);
    }
    return tile != art.tiles.end() ? &tile->second : nullptr;
}

/// `foot` is the bottom-left corner of its cell.
void draw_cell(Canvas& canvas, const TileArt::Tile& tile, std::uint32_t cell, Point foot, float opacity) {
    const bool is_turned = (cell & TileArt::flipped_diagonally) != 0;
    const int width = is_turned ? tile.part.height : tile.part.width,
              height = is_turned ? tile.part.width : tile.part.height;
    const Box box{foot.x + to_pixel(tile.offset.x), foot.y - height + to_pixel(tile.offset.y), width, height};
    canvas.for_each_pixel(box, [&](int x, int y, Pixel& pixel) {
        int across = (cell & TileArt::flipped_x) != 0 ? box.x + width - 1 - x : x - box.x;
        int down = (cell & TileArt::flipped_y) != 0 ? box.y + height - 1 - y : y - box.y;
        if (is_turned) std::swap(across, down);
        lay_over(pixel, tile.image->pixels[(tile.part.y + down) * tile.image->width + tile.part.x + across], opacity);
    });
}

/// In these two, `corner` is the layer's on the canvas.
void draw_cells(Canvas& canvas, const TileArt& art, const TileArt::Layer& layer, Point corner, std::int64_t clock) {
    const int last_row = std::min((canvas.height() + art.overhang - corner.y) / art.cell_height, art.rows - 1);
    const int last_column = std::min((canvas.width() + art.overhang - corner.x) / art.cell_width, art.columns - 1);
    for (int row = std::max((-corner.y - art.overhang) / art.cell_height, 0); row <= last_row; ++row)
        for (int column = std::max((-corner.x - art.overhang) / art.cell_width, 0); column <= last_column; ++column)
            if (const std::uint32_t cell = layer.cells[row * art.columns + column]; cell != 0)
                if (const TileArt::Tile* tile = tile_shown(art, cell, clock))
                    draw_cell(canvas, *tile, cell,
                              {corner.x + column * art.cell_width, corner.y + (row + 1) * art.cell_height},
                              layer.opacity);
}

void draw_image_layer(Canvas& canvas, const TileArt::Layer& layer, Point corner) {
    const Image& image = *layer.image;
    if (layer.repeats_x) corner.x = -wrap(-corner.x, image.width);
    if (layer.repeats_y) corner.y = -wrap(-corner.y, image.height);
    for (int top = corner.y; top < canvas.height() && (layer.repeats_y || top == corner.y); top += image.height)
        for (int left = corner.x; left < canvas.width() && (layer.repeats_x || left == corner.x); left += image.width)
            canvas.for_each_pixel({left, top, image.width, image.height}, [&](int x, int y, Pixel& pixel) {
                lay_over(pixel, image.pixels[(y - top) * image.width + x - left], layer.opacity);
            });
}

} // namespace

void draw_tile_layers(Canvas& canvas, const TileArt& art, StockLayer part, Box view, std::int64_t clock) {
    if (part == StockLayer::backdrop && art.background)
        canvas.fill(canvas.area(), std::bit_cast<Pixel>(*art.background));
    const Vec2 from_origin =
        Vec2{static_cast<float>(view.x + (view.width >> 1)), static_cast<float>(view.y + (view.height >> 1))} -
        art.parallax_origin;
    bool is_backdrop = true;
    for (const TileArt::Layer& layer : art.layers) {
        is_backdrop &= layer.image != nullptr || layer.parallax != Vec2{1, 1};
        if (part != (layer.is_in_front ? StockLayer::liquid : is_backdrop ? StockLayer::backdrop : StockLayer::terrain))
            continue;
        const Vec2 shift =
            layer.offset + Vec2{from_origin.x * (1 - layer.parallax.x), from_origin.y * (1 - layer.parallax.y)};
        const Point corner{to_pixel(std::round(shift.x)) - view.x, to_pixel(std::round(shift.y)) + art.top - view.y};
        layer.image != nullptr ? draw_image_layer(canvas, layer, corner)
                               : draw_cells(canvas, art, layer, corner, clock);
    }
}

} // namespace steeple::host
