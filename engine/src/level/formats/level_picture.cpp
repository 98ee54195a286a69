// Maps as pictures, with one pixel to a tile.
#include "level/formats/level_formats.hpp"
#include "level/formats/picture.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

PictureLayout layout_of(std::int64_t width, std::int64_t height, const std::string& source) {
    const std::int64_t across = width / screen_columns;
    const std::int64_t down = height / screen_rows;
    if (width % screen_columns != 0 || height % screen_rows != 0 || (across != 1 && across != down))
        throw Error{
            fmt::format("{}: the picture is {} x {} pixels, which is not a map's size. With one pixel to a "
                        "tile, make it a strip (60 wide, 45 tall for each screen) or a grid of N x N "
                        "screens, such as 780 x 585. For any other size, put \"layout\": \"free\" in level.json.",
                        source, width, height)};
    if (across * down > screen_limit)
        throw Error{fmt::format("{}: the map has {} screens, and the limit is {}. Crop the picture.", source,
                                across * down, screen_limit)};
    return {static_cast<int>(across), static_cast<int>(down)};
}

/// In a flattened picture the background cannot be told from tiles: white is no-wind, and black is solid.
void require_transparency(const Image& image, const std::string& source) {
    const auto is_opaque = [](Rgba pixel) { return pixel.alpha == 255; };
    if (!std::all_of(image.pixels.begin(), image.pixels.end(), is_opaque)) return;
    constexpr Rgba water{0, 170, 170};
    const bool is_flooded = std::count(image.pixels.begin(), image.pixels.end(), water) * 2 > std::ssize(image.pixels);
    if (is_flooded) return;
    throw Error{fmt::format("{}: the picture has no transparency, so its background cannot be told from its tiles. "
                            "Erase the background, and save it with an alpha channel or a transparent colour. If "
                            "the map is meant to have no empty tile, erase one pixel inside a wall.",
                            source)};
}

LevelReading read_picture(const std::function<Image(const SizeCheck&)>& load, const std::string& source, bool is_free) {
    PictureLayout layout;
    const Image image = load([&](std::int64_t width, std::int64_t height) {
        if (is_free)
            require_free_size(width, height, source);
        else
            layout = layout_of(width, height, source);
    });
    require_transparency(image, source);

    LevelReading reading{.level = {}, .layout = layout};
    reading.level.tiles.resize(image.pixels.size());
    if (is_free) reading.level.free_columns = image.width;
    const int columns = reading.level.columns(), rows = reading.level.rows();
    for (int screen = 0; screen < layout.across * layout.down; ++screen) {
        MapTile* tile = &reading.level.tiles[tile_index(reading.level, {screen})];
        int translucent = 0;
        for (int row = 0; row < rows; ++row) {
            const Rgba* pixel = &image.pixels[layout.y({screen, 0, row}) * image.width + layout.x({screen})];
            for (int column = 0; column < columns; ++column, ++pixel, ++tile) {
                if (pixel->alpha == 255)
                    *tile = MapTile{{pixel->red, pixel->green, pixel->blue}};
                else if (pixel->alpha != 0 && translucent++ == 0)
                    reading.translucent.emplace_back(TilePlace{screen, column, row}, 0);
            }
        }
        if (translucent != 0) reading.translucent.back().second = translucent;
    }
    return reading;
}

} // namespace

LevelReading read_map_picture(const std::filesystem::path& file, bool is_free) {
    return read_picture([&](const SizeCheck& check) { return load_picture(file, check); }, file.string(), is_free);
}

LevelReading read_map_png(std::string_view bytes, const std::string& source, bool is_free) {
    return read_picture([&](const SizeCheck& check) { return decode_png(bytes, source, check); }, source, is_free);
}

std::string format_map_png(const Level& level, PictureLayout layout) {
    const int columns = level.columns(), rows = level.rows();
    Image image{layout.across * columns, layout.down * rows, std::vector<Rgba>(level.tiles.size(), {0, 0, 0, 0})};
    for (int screen = 0; screen < level.screen_count(); ++screen) {
        for (int i = 0; i < columns * rows; ++i) {
            const TilePlace place{screen, i % columns, i / columns};
            const MapTile tile = level.tiles[tile_index(level, place)];
            const auto [red, green, blue] = tile.colour();
            if (!tile.empty()) image.pixels[layout.y(place) * image.width + layout.x(place)] = {red, green, blue};
        }
    }
    return encode_png(image);
}

} // namespace steeple::host
