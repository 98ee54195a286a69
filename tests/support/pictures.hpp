// Looking at what was drawn.
#pragma once

#include <steeple/canvas.hpp>
#include <steeple/level.hpp>

namespace steeple::test {

struct Picture {
    int width = 0, height = 0;
    std::vector<Pixel> pixels;

    static Picture of(const Canvas& canvas);
    static Picture load(const std::filesystem::path& png);

    [[nodiscard]] Pixel at(int x, int y) const { return pixels.at(y * width + x); }
    /// The smallest box around every pixel of a colour.
    [[nodiscard]] std::optional<Box> find(Pixel colour) const;
    /// Around the hero's hood and coat, whose red nothing else has.
    [[nodiscard]] std::optional<Box> hero() const { return find(rgb(0xE8433F)); }
};

/// The text of a map with a floor at y = 328 on each of its screens, and `row` repeated just above the lowest floor.
std::string floors_map(int screens = 1, const std::string& row = std::string(screen_columns, '.'));

} // namespace steeple::test
