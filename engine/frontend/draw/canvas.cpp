#include <steeple/canvas.hpp>

#include <cmath>

namespace steeple {

void Canvas::fill(Box box, Pixel colour, float opacity) {
    for_each_pixel(box, [=](int, int, Pixel& pixel) { pixel = opacity < 1 ? mix(pixel, colour, opacity) : colour; });
}

void Canvas::outline(Box box, Pixel colour) {
    fill({box.x, box.y, box.width, 1}, colour);
    fill({box.x, box.y + box.height - 1, box.width, 1}, colour);
    fill({box.x, box.y, 1, box.height}, colour);
    fill({box.x + box.width - 1, box.y, 1, box.height}, colour);
}

void Canvas::disc(Point centre, int radius, Pixel colour, float opacity) {
    for_each_pixel({centre.x - radius, centre.y - radius, 2 * radius + 1, 2 * radius + 1},
                   [=](int x, int y, Pixel& pixel) {
                       const int across = x - centre.x;
                       const int down = y - centre.y;
                       if (across * across + down * down <= radius * radius + radius / 2)
                           pixel = mix(pixel, colour, opacity);
                   });
}

void Canvas::flip(Flip flip) {
    // Reversing the whole flips both ways, and reversing each row then undoes one of them.
    if (flips(flip, Flip::y)) std::reverse(pixels_.begin(), pixels_.end());
    if (flips(flip, Flip::x) == flips(flip, Flip::y)) return;
    for (auto row = pixels_.begin(); row != pixels_.end(); row += width_) std::reverse(row, row + width_);
}

void Canvas::clear() { std::ranges::fill(pixels_, Pixel{0, 0, 0, 0}); }

void Canvas::overlay(const Canvas& above) {
    Pixel* pixel = pixels_.data();
    for (const Pixel top : above.pixels_) {
        if (top.alpha == 255) {
            *pixel = top;
        } else if (top.alpha != 0) {
            const Pixel behind = mix_with_alpha(*pixel, {0, 0, 0, 0}, top.alpha + 1U);
            *pixel = std::bit_cast<Pixel>(std::bit_cast<std::uint32_t>(behind) + std::bit_cast<std::uint32_t>(top));
            pixel->alpha = 255;
        }
        ++pixel;
    }
}

void scan_polygon(std::span<const Vec2> corners, int first_row, int end_row,
                  const std::function<void(int, int, int)>& run) {
    std::vector<int> crossings;
    for (int y = first_row; y < end_row; ++y) {
        const double middle = y + 0.5;
        crossings.clear();
        Vec2 last = corners.back();
        for (const Vec2 next : corners) {
            if ((last.y < middle) != (next.y < middle))
                crossings.push_back(static_cast<int>(
                    std::floor(last.x + (middle - last.y) * (next.x - last.x) / (next.y - last.y) + 0.5)));
            last = next;
        }
        std::sort(crossings.begin(), crossings.end());
        for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) run(y, crossings[i], crossings[i + 1]);
    }
}

} // namespace steeple
