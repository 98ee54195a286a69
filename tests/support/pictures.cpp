#include "support/pictures.hpp"

#include <stb_image.h>

#include <cstring>

namespace steeple::test {
namespace {

Picture from_bytes(int width, int height, const std::uint8_t* bytes) {
    Picture picture{width, height, std::vector<Pixel>(static_cast<std::size_t>(width) * height)};
    std::memcpy(static_cast<void*>(picture.pixels.data()), bytes, picture.pixels.size() * sizeof(Pixel));
    return picture;
}

} // namespace

Picture Picture::of(const Canvas& canvas) { return from_bytes(screen_width, screen_height, canvas.bytes()); }

Picture Picture::load(const std::filesystem::path& png) {
    int width = 0, height = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> bytes{stbi_load(png.c_str(), &width, &height, nullptr, 4),
                                                          stbi_image_free};
    if (!bytes) throw Error{png.string() + " is not a picture"};
    return from_bytes(width, height, bytes.get());
}

std::optional<Box> Picture::find(Pixel colour) const {
    int left = width, right = -1, top = height, bottom = -1;
    const Pixel* next = pixels.data();
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x) {
            if (*next++ != colour) continue;
            left = std::min(left, x);
            right = std::max(right, x);
            top = std::min(top, y);
            bottom = y;
        }
    if (right < 0) return {};
    return Box{left, top, right - left + 1, bottom - top + 1};
}

std::string floors_map(int screens, const std::string& row) {
    std::string text = "[map]\n";
    for (int screen = screens - 1; screen >= 0; --screen)
        for (int y = 0; y < screen_rows; ++y)
            text += (screen == 0 && y > 36 && y < 41 ? row : std::string(screen_columns, y > 40 ? '#' : '.')) + "\n";
    return text;
}

} // namespace steeple::test
