#include "frontend/draw/canvas.hpp"

#include "base/durable_file.hpp"
#include "level/formats/picture.hpp"

#include <fmt/format.h>

namespace steeple::host {

void Canvas::fill(Box box, Pixel colour, float opacity) {
    each(box, [=](int, int, Pixel& pixel) { pixel = opacity < 1 ? mix(pixel, colour, opacity) : colour; });
}

void Canvas::frame(Box box, Pixel colour) {
    fill({box.x, box.y, box.width, 1}, colour);
    fill({box.x, box.y + box.height - 1, box.width, 1}, colour);
    fill({box.x, box.y, 1, box.height}, colour);
    fill({box.x + box.width - 1, box.y, 1, box.height}, colour);
}

void Canvas::disc(Point centre, int radius, Pixel colour, float opacity) {
    each({centre.x - radius, centre.y - radius, 2 * radius + 1, 2 * radius + 1}, [=](int x, int y, Pixel& pixel) {
        const int across = x - centre.x;
        const int down = y - centre.y;
        if (across * across + down * down <= radius * radius + radius / 2) pixel = mix(pixel, colour, opacity);
    });
}

void Canvas::flip(Flip flip) {
    // Reversing the whole flips both ways, and reversing each row then undoes one of them.
    if (flips(flip, Flip::y)) std::reverse(pixels_.begin(), pixels_.end());
    if (flips(flip, Flip::x) == flips(flip, Flip::y)) return;
    for (auto row = pixels_.begin(); row != pixels_.end(); row += screen_width) std::reverse(row, row + screen_width);
}

void Canvas::clear() { std::ranges::fill(pixels_, Pixel{0, 0, 0, 0}); }

void Canvas::overlay(const Canvas& above) {
    Pixel* pixel = pixels_.data();
    for (const Pixel top : above.pixels_) {
        if (top.alpha == 255) {
            *pixel = top;
        } else if (top.alpha != 0) {
            const Pixel behind = blend(*pixel, {0, 0, 0, 0}, top.alpha + 1U);
            *pixel = std::bit_cast<Pixel>(std::bit_cast<std::uint32_t>(behind) + std::bit_cast<std::uint32_t>(top));
            pixel->alpha = 255;
        }
        ++pixel;
    }
}

Image image_of(std::span<const Pixel> pixels, int width) {
    Image image{width, static_cast<int>(pixels.size()) / width, {}};
    for (const Pixel pixel : pixels) image.pixels.push_back(std::bit_cast<Rgba>(pixel));
    return image;
}

void Canvas::save_png(const std::filesystem::path& path) const {
    if (const std::error_code error = write_scratch_file(path, encode_png(image_of(pixels_, screen_width))))
        throw Error{
            fmt::format("{}: the screenshot cannot be written: {}. Name a file in a folder that you can write to.",
                        path.string(), error.message())};
}

} // namespace steeple::host
