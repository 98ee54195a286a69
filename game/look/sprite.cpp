#include "look/sprite.hpp"

#include <fmt/format.h>

#include <cmath>

#include <steeple/assets.hpp>

namespace steeple::tower {
namespace {

Pixel palette_colour(const AssetSection& palette, const std::string& key) {
    const AssetLine entry = palette.value(key, 1);
    return entry.colour(entry.text);
}

/// The outline goes above and beside the picture but not under its bottom row, which would sink into the floor.
Sprite read_sprite(const AssetSection& section, const AssetSection& palette) {
    if (section.lines.empty()) section.heading.reject("this sprite has no rows. Draw some, or remove it.");
    const std::size_t columns = section.lines.front().text.size();
    Sprite sprite{static_cast<int>(columns) + 2, static_cast<int>(section.lines.size()) + 1, {}};
    sprite.pixels.resize(static_cast<std::size_t>(sprite.width) * sprite.height);
    const Pixel outline = palette_colour(palette, "outline");
    const int count = static_cast<int>(sprite.pixels.size());

    int index = sprite.width + 1;
    for (const AssetLine& row : section.lines) {
        if (row.text.size() != columns)
            row.reject(
                fmt::format("this row is {} wide and the first is {}. Pad it with dots.", row.text.size(), columns));
        for (const char key : row.text) {
            if (key != '.') {
                sprite.pixels[index] = palette_colour(palette, {key});
                for (const int beside : {index - 1, index + 1, index - sprite.width, index + sprite.width})
                    if (beside < count && !sprite.pixels[beside]) sprite.pixels[beside] = outline;
            }
            ++index;
        }
        index += 2;
    }
    return sprite;
}

} // namespace

void Sprite::draw(Canvas& canvas, Point feet, const SpriteStyle& style) const {
    const int wide = 2 * static_cast<int>(std::lround(static_cast<float>(width) * (1 + style.squash) / 2));
    const int tall = static_cast<int>(std::lround(static_cast<float>(height) * (1 - style.squash)));
    const Box box{feet.x - wide / 2, feet.y - (style.upside_down ? 0 : tall), wide, tall};
    canvas.for_each_pixel(box, [&](int x, int y, Pixel& pixel) {
        const int column = (2 * (x - box.x) + 1) * width / (2 * wide);
        const int from_head = style.upside_down ? box.y + tall - 1 - y : y - box.y;
        const int row = (2 * from_head + 1) * height / (2 * tall);
        if (const auto& colour = pixels[row * width + (style.mirrored ? width - 1 - column : column)])
            pixel =
                style.ghostly ? mix(pixel, *style.ghostly, 0.25F + static_cast<float>(colour->green) / 450) : *colour;
    });
}

SpriteSheet::SpriteSheet(const std::filesystem::path& path, std::initializer_list<const char*> needed) {
    const std::vector<AssetSection> sections = read_asset(path);
    const AssetSection& palette = sections.front();
    if (palette.heading.text != "palette") palette.heading.reject("sprites need colours. Put a [palette] first.");
    for (const AssetSection& section : std::span{sections}.subspan(1))
        sprites_[section.heading.text] = read_sprite(section, palette);
    for (const char* name : needed)
        if (!sprites_.contains(name))
            throw Error{fmt::format("{}: there is no sprite '{}'. Add a section [{}].", path.string(), name, name)};
}

} // namespace steeple::tower
