#include "frontend/stock/look/menu_ornaments.hpp"

#include "frontend/draw/asset_file.hpp"
#include "frontend/draw/cards.hpp"
#include "frontend/draw/noise.hpp"

#include <fmt/format.h>

namespace steeple::host {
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
    const int band = is_small ? 2 : 1 + std::min(static_cast<int>(depth + 0.3F * dither(x, y)), 2);
    return ramp[band + (!has(x + 1, y) ? 1 : !has(x - 1, y) ? -1 : 0)];
}

void MenuOrnaments::draw(Canvas& canvas, Point at, std::optional<int> glint) const {
    const Point corner{at.x - width_ / 2, at.y};
    canvas.each({corner.x - 1, corner.y - 1, width_ + 2, height_ + 3}, [&](int across, int down, Pixel& pixel) {
        const int x = across - corner.x;
        const int y = down - corner.y;
        if (has(x, y))
            pixel = glint && std::abs(x + y / 2 - *glint) < 5 ? ramp.front() : shade(x, y);
        else if (has(x - 1, y) || has(x + 1, y) || has(x, y + 1) || has(x, y - 1) || has(x, y - 2))
            pixel = night;
    });
}

} // namespace steeple::host
