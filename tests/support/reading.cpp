#include "support/reading.hpp"

#include "frontend/draw/font.hpp"

#include <steeple/paths.hpp>

#include <cstring>

namespace steeple::test {

std::optional<Point> find_text(const Picture& picture, const std::string& text, int scale) {
    static const host::Font font{assets_folder() / "font.txt"};
    const int width = (font.width(text) - 1) * scale;
    const int height = 9 * scale;
    Canvas stencil;
    font.draw(stencil, {0, 0}, text, {.scale = scale, .shadow = false});
    std::vector<int> inked, blank;
    stencil.for_each_pixel({0, 0, width, height}, [&](int x, int y, Pixel pixel) {
        (pixel == Pixel{} ? blank : inked).push_back(y * picture.width + x);
    });
    if (inked.empty() || picture.pixels.empty()) return std::nullopt;

    std::vector<std::uint32_t> colours(picture.pixels.size());
    std::memcpy(colours.data(), picture.pixels.data(), colours.size() * sizeof(std::uint32_t));
    const int first_ink = inked.front(), first_blank = blank.front();
    const std::uint32_t* pixels = colours.data();
    for (int y = 0; y + height <= picture.height; ++y)
        for (int x = 0; x + width <= picture.width; ++x) {
            const std::uint32_t* corner = pixels + y * picture.width + x;
            const auto has_ink = [&](int offset) { return corner[offset] == corner[first_ink]; };
            if (corner[first_blank] != corner[first_ink] && std::all_of(inked.begin(), inked.end(), has_ink) &&
                std::none_of(blank.begin(), blank.end(), has_ink))
                return Point{x, y};
        }
    return std::nullopt;
}

} // namespace steeple::test
