#include "level/level_formats.hpp"

#include <fmt/core.h>
#include <stb_image.h>

#include <memory>

namespace steeple::host {
namespace {

constexpr int channels = 4;

/// Where a picture keeps its screens.
class Layout {
public:
    Layout(int width, int height, const std::string& source) : width_{width}, height_{height} {
        const int across = width / screen_columns;
        const int down = height / screen_rows;
        if (width % screen_columns != 0 || height % screen_rows != 0 || (across != 1 && across != down))
            throw Error{fmt::format("{}: the picture is {} x {} pixels, which is not a map's size. With one pixel to a "
                                    "tile, make it a strip (60 wide, 45 tall for each screen) or a grid of N x N "
                                    "screens, such as 780 x 585.",
                                    source, width, height)};
        screen_count_ = std::int64_t{across} * down;
        if (screen_count_ > screen_limit)
            throw Error{fmt::format("{}: the map has {} screens, and the limit is {}. Crop the picture.", source,
                                    screen_count_, screen_limit)};
    }

    [[nodiscard]] int screen_count() const { return static_cast<int>(screen_count_); }

    /// The index of the first pixel of a screen's row.
    [[nodiscard]] int row_start(int screen, int row) const {
        const int across = width_ / screen_columns;
        if (across == 1) return (height_ - (screen + 1) * screen_rows + row) * width_;
        return (screen % across * screen_rows + row) * width_ + screen / across * screen_columns;
    }

private:
    int width_;
    int height_;
    std::int64_t screen_count_ = 0;
};

[[noreturn]] void refuse_damaged(const std::string& source) {
    throw Error{fmt::format("{}: the PNG is damaged or cut off. Export it again from the paint program.", source)};
}

} // namespace

Level parse_level_png(std::string_view bytes, const std::string& source) {
    // stb_image would also take a JPEG under this name, whose colours are not exact.
    if (!bytes.starts_with("\x89PNG"))
        throw Error{fmt::format("{}: this is not a PNG file, whatever its name. Export the map as PNG.", source)};
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(data, size, &width, &height, nullptr) == 0) refuse_damaged(source);
    const Layout layout{width, height, source};
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels{
        stbi_load_from_memory(data, size, &width, &height, nullptr, channels), stbi_image_free};
    if (!pixels) refuse_damaged(source);

    Level level;
    level.tiles.reserve(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
    for (int screen = layout.screen_count() - 1; screen >= 0; --screen) {
        for (int row = 0; row < screen_rows; ++row) {
            const stbi_uc* pixel = pixels.get() + std::ptrdiff_t{layout.row_start(screen, row)} * channels;
            for (int column = 0; column < screen_columns; ++column, pixel += channels)
                level.tiles.push_back(pixel[3] == 255 ? MapTile{{pixel[0], pixel[1], pixel[2]}} : MapTile{});
        }
    }
    return level;
}

} // namespace steeple::host
