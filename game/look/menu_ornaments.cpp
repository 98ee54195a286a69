#include "look/menu_ornaments.hpp"

#include <fmt/format.h>

#include <steeple/assets.hpp>
#include <steeple/canvas.hpp>
#include <steeple/noise.hpp>

namespace steeple::tower {
namespace {

constexpr std::array ramp{rgb(0xFFF8D0), rgb(0xFFE88C), rgb(0xFFD05C), rgb(0xF0A840), rgb(0xD07C38), rgb(0x8C4830)};

} // namespace

MenuOrnaments::MenuOrnaments(const std::filesystem::path& file, const std::string& name, int scale) {
    const std::vector<AssetSection> sections = read_asset(file);
    const auto section = std::ranges::find(sections, name, [](const AssetSection& it) { return it.heading.text; });
    if (section == sections.end() || section->lines.empty())
        throw Error{
            fmt::format("{}: there is no shape '{}'. Restore it from Steeple's assets folder.", file.string(), name)};
    const std::vector<AssetLine>& rows = section->lines;
    const auto is_set = [&](int x, int y) {
        return y >= 0 && y < std::ssize(rows) && x >= 0 && x < std::ssize(rows[y].text) && rows[y].text[x] != '.';
    };
    for (const AssetLine& row : rows) width_ = std::max(width_, static_cast<int>(row.text.size()) * scale);
    width_ = std::min(width_, screen_width);
    height_ = std::min(static_cast<int>(rows.size()) * scale, screen_height);

    // An empty cell's corner is filled where two sides meet, which turns steps into slopes.
    const auto side = [&](int place) {
        return scale == 1 ? 0 : place % scale == 0 ? -1 : place % scale == scale - 1 ? 1 : 0;
    };
    for (int y = 0; y < height_; ++y)
        for (int x = 0; x < width_; ++x) {
            const Point cell{x / scale, y / scale};
            mask_.push_back(is_set(cell.x, cell.y) ||
                            (is_set(cell.x + side(x), cell.y) && is_set(cell.x, cell.y + side(y))));
        }
}

bool MenuOrnaments::has(int x, int y) const {
    return x >= 0 && x < width_ && y >= 0 && y < height_ && mask_[y * width_ + x];
}

Pixel MenuOrnaments::shade(int x, int y) const {
    const bool is_small = height_ < 12;
    if (!has(x, y - 1)) return ramp.front();
    if (!has(x, y + 1)) return is_small ? ramp[3] : ramp.back();
    const float depth = 3 * static_cast<float>(y) / static_cast<float>(height_);
    const int band = is_small ? 2 : 1 + std::min(static_cast<int>(depth + 0.3F * dither_threshold(x, y)), 2);
    return ramp[band + (!has(x + 1, y) ? 1 : !has(x - 1, y) ? -1 : 0)];
}

void MenuOrnaments::draw(Canvas& canvas, Point at, std::optional<int> glint) const {
    const Point corner{at.x - width_ / 2, at.y};
    canvas.for_each_pixel(
        {corner.x - 1, corner.y - 1, width_ + 2, height_ + 3}, [&](int across, int down, Pixel& pixel) {
            const int x = across - corner.x;
            const int y = down - corner.y;
            if (has(x, y))
                pixel = glint && std::abs(x + y / 2 - *glint) < 5 ? ramp.front() : shade(x, y);
            else if (has(x - 1, y) || has(x + 1, y) || has(x, y + 1) || has(x, y - 1) || has(x, y - 2))
                pixel = rgb(0x100C1C);
        });
}

void draw_gilded_panel(Canvas& canvas, Box box) {
    constexpr Pixel gold = rgb(0xFFD866), old_gold = rgb(0xA87838), night = rgb(0x100C1C), well = rgb(0x2C2644);
    constexpr int bands = 8;
    canvas.fill({box.x + 3, box.y + box.height, box.width - 3, 3}, rgb(0x000000), 0.4F);
    canvas.fill({box.x + box.width, box.y + 3, 3, box.height}, rgb(0x000000), 0.4F);
    for (int band = 0; band < bands; ++band) {
        const int top = box.height * band / bands;
        canvas.fill({box.x, box.y + top, box.width, box.height * (band + 1) / bands - top},
                    mix(rgb(0x201A38), rgb(0x141024), static_cast<float>(band) / (bands - 1)));
    }
    canvas.outline(box, night);
    canvas.outline({box.x + 1, box.y + 1, box.width - 2, box.height - 2}, old_gold);
    canvas.outline({box.x + 4, box.y + 4, box.width - 8, box.height - 8}, well);
    for (const int side : {0, 1})
        for (const int end : {0, 1}) {
            const Point corner{box.x + 1 + side * (box.width - 3), box.y + 1 + end * (box.height - 3)};
            canvas.fill({corner.x - side * 11, corner.y, 12, 1}, gold);
            canvas.fill({corner.x, corner.y - end * 11, 1, 12}, gold);
            for (const auto& [radius, colour] : {std::pair{4, night}, {3, gold}, {1, old_gold}})
                for (int y = -radius; y <= radius; ++y)
                    canvas.fill({corner.x - radius + std::abs(y), corner.y + y, 2 * (radius - std::abs(y)) + 1, 1},
                                colour);
        }
}

} // namespace steeple::tower
