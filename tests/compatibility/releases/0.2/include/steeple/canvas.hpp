// A picture, drawn on the processor so that it needs no display and is the same everywhere.
#pragma once

#include <steeple/presentation.hpp>

#include <bit>
#include <functional>
#include <span>
#include <vector>

namespace steeple {

/// Laid out as textures and PNG files want it.
struct Pixel {
    std::uint8_t red = 0, green = 0, blue = 0, alpha = 255;

    bool operator==(const Pixel&) const = default;
};

constexpr Pixel rgb(std::uint32_t hex) {
    return {static_cast<std::uint8_t>(hex >> 16U), static_cast<std::uint8_t>(hex >> 8U),
            static_cast<std::uint8_t>(hex)};
}

/// `amount` runs from 0, which gives `from`, to 1.
constexpr Pixel mix(Pixel from, Pixel to, float amount) {
    const auto channel = [=](int a, int b) {
        return static_cast<std::uint8_t>(a + static_cast<int>((b - a) * amount));
    };
    return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue)};
}

/// A quicker `mix`, in which `weight` runs from 0 to 256. It mixes alpha too, so it can paint on a clear canvas,
/// whose colours are then multiplied by their alpha.
constexpr Pixel mix_with_alpha(Pixel from, Pixel to, std::uint32_t weight) {
    constexpr std::uint32_t even = 0x00FF00FF;
    const auto a = std::bit_cast<std::uint32_t>(from);
    const auto b = std::bit_cast<std::uint32_t>(to);
    const std::uint32_t low = ((a & even) * (256 - weight) + (b & even) * weight) >> 8U & even;
    const std::uint32_t high = ((a >> 8U & even) * (256 - weight) + (b >> 8U & even) * weight) & ~even;
    return std::bit_cast<Pixel>(low | high);
}

struct Point {
    int x = 0, y = 0;
};

inline constexpr Box whole_screen{0, 0, screen_width, screen_height};

/// Whatever falls outside it is clipped. It begins black.
class Canvas {
public:
    Canvas() = default;
    Canvas(int width, int height) : width_{width}, height_{height} {}

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] Box area() const { return {0, 0, width_, height_}; }
    [[nodiscard]] Pixel at(int x, int y) const { return pixels_[y * width_ + x]; }
    /// `y` must be inside it.
    [[nodiscard]] Pixel* row(int y) { return &pixels_[static_cast<std::size_t>(y) * width_]; }
    [[nodiscard]] const std::uint8_t* bytes() const { return &pixels_.front().red; }

    /// Calls `shade(x, y, pixel)` for each pixel of the box, which it may change.
    template <class Shade>
    void for_each_pixel(Box box, const Shade& shade) {
        const int right = std::min(box.x + box.width, width_);
        const int bottom = std::min(box.y + box.height, height_);
        for (int y = std::max(box.y, 0); y < bottom; ++y) {
            Pixel* const pixels = row(y);
            for (int x = std::max(box.x, 0); x < right; ++x) shade(x, y, pixels[x]);
        }
    }
    void fill(Box box, Pixel colour, float opacity = 1);
    void plot(int x, int y, Pixel colour, float opacity = 1) { fill({x, y, 1, 1}, colour, opacity); }
    /// One pixel wide, inside the box.
    void outline(Box box, Pixel colour);
    void disc(Point centre, int radius, Pixel colour, float opacity = 1);
    void flip(Flip flip);
    /// Makes every pixel transparent, for painting on with `mix_with_alpha`.
    void clear();
    /// Lays a canvas of the same size, which began clear, over this one.
    void overlay(const Canvas& above);

private:
    int width_ = screen_width, height_ = screen_height;
    std::vector<Pixel> pixels_ = std::vector<Pixel>(static_cast<std::size_t>(width_) * height_);
};

/// Calls `run(y, left, right)` for each stretch of a row, from `first_row` to before `end_row`, whose pixels have their
/// middles inside a polygon by the even-odd rule. `right` is past the end.
void scan_polygon(std::span<const Vec2> corners, int first_row, int end_row,
                  const std::function<void(int, int, int)>& run);

struct Light {
    Point centre;
    int radius = 0;
    Pixel colour;
};

/// The rings flicker with the world's clock, so they keep still in a pause. Only opaque pixels are lit.
void shine(Canvas& canvas, const Light& light, std::int64_t clock);

} // namespace steeple
