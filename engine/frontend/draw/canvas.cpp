#include "frontend/draw/canvas.hpp"

#include <fmt/format.h>
#include <stb_image_write.h>

#include <cerrno>
#include <fstream>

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

void Canvas::save_png(const std::filesystem::path& path) const {
    std::ofstream file{path, std::ios::binary};
    const auto write = [](void* stream, void* data, int size) {
        static_cast<std::ofstream*>(stream)->write(static_cast<const char*>(data), size);
    };
    if (!file || stbi_write_png_to_func(write, &file, screen_width, screen_height, sizeof(Pixel), bytes(), 0) == 0 ||
        !file.flush())
        throw Error{
            fmt::format("{}: the screenshot cannot be written: {}. Name a file in a folder that you can write to.",
                        path.string(), std::generic_category().message(errno))};
}

} // namespace steeple::host
