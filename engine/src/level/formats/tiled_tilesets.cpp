#include "level/formats/tiled_tilesets.hpp"

#include "base/text_file.hpp"
#include "level/formats/picture.hpp"
#include "level/formats/tiled_file.hpp"

#include <fmt/format.h>

namespace steeple::host::tiled {

namespace fs = std::filesystem;

fs::path Tilesets::find(const json& name, const fs::path& from) {
    std::string relative = name.get<std::string>();
    std::ranges::replace(relative, '\\', '/');
    const auto found = find_ignoring_case(from.has_parent_path() ? from.parent_path() : ".", relative);
    if (!found)
        throw Error{fmt::format(
            "{}: it uses {}, which is not there. Put that file back, or open this one in Tiled and locate it.",
            from.string(), excerpt(relative))};
    return art_.files.emplace_back(*found);
}

std::shared_ptr<const Image> Tilesets::image_of(const json& holder, const fs::path& file) {
    constexpr std::int64_t side_limit = 8192, pixel_limit = 1 << 26;
    const std::string path = find(holder.at("image"), file).string();
    Image image = load_picture(path, [&](std::int64_t width, std::int64_t height) {
        sides_within(side_limit, path)(width, height);
        if ((pixels_ += width * height) > pixel_limit)
            throw Error{fmt::format("{}: with it the map's images have more than {} pixels. Use fewer or smaller ones.",
                                    path, pixel_limit)};
    });
    if (const auto key = colour_of(holder.value("transparentcolor", "")))
        std::ranges::replace(image.pixels, *key, Rgba{0, 0, 0, 0});
    return std::make_shared<const Image>(std::move(image));
}

void Tilesets::add(const json& entry, const fs::path& map) {
    const auto first = static_cast<std::uint32_t>(whole(entry, "firstgid", 1));
    if (!entry.contains("source")) return add_tiles(entry, first, map);
    const fs::path file = find(entry.at("source"), map);
    add_tiles(read_tiled_file(file), first, file);
}

void Tilesets::add_tile(std::uint32_t number, const TileArt::Tile& tile) {
    constexpr std::size_t tile_limit = 1 << 18;
    if (art_.tiles.size() >= tile_limit)
        throw Error{fmt::format("{}: with it the tilesets have more than {} tiles. Use fewer.",
                                art_.files.back().string(), tile_limit)};
    art_.tiles[number] = tile;
    const int shift = to_pixel(std::max(std::abs(tile.offset.x), std::abs(tile.offset.y)));
    art_.overhang = std::max(art_.overhang, std::max(tile.part.width, tile.part.height) -
                                                std::min(art_.cell_width, art_.cell_height) + shift);
}

void Tilesets::add_tiles(const json& tileset, std::uint32_t first, const fs::path& file) {
    const json shift = tileset.value("tileoffset", json::object());
    const Vec2 offset{number(shift, "x"), number(shift, "y")};
    if (tileset.contains("image")) {
        const auto image = image_of(tileset, file);
        const int width = std::max(whole(tileset, "tilewidth"), 1), height = std::max(whole(tileset, "tileheight"), 1);
        const int margin = std::max(whole(tileset, "margin"), 0), spacing = std::max(whole(tileset, "spacing"), 0);
        std::uint32_t next = first;
        for (int y = margin; y + height <= image->height; y += height + spacing)
            for (int x = margin; x + width <= image->width; x += width + spacing)
                add_tile(next++, {image, {x, y, width, height}, offset});
    }
    for (const json& entry : list(tileset, "tiles")) {
        const std::uint32_t own = first + whole(entry, "id");
        entries_[own] = entry;
        if (entry.contains("image")) {
            const auto image = image_of(entry, file);
            add_tile(own, {image, {0, 0, image->width, image->height}, offset});
        }
        for (const json& frame : list(entry, "animation"))
            if (art_.tiles.contains(own))
                art_.tiles[own].frames.emplace_back(first + whole(frame, "tileid"),
                                                    std::max(whole(frame, "duration"), 1));
        if (entry.contains("objectgroup") || entry.contains("layers"))
            warnings_.push_back(
                fmt::format("the collision shapes of tileset {} are not used. Give a tile a class, such as \"solid\".",
                            excerpt(tileset.value("name", ""))));
    }
}

const json& Tilesets::entry_of(std::uint32_t cell) const {
    static const json none = json::object();
    const auto found = entries_.find(cell & TileArt::number_bits);
    return found != entries_.end() ? found->second : none;
}

} // namespace steeple::host::tiled
