// A proportional pixel font.
#pragma once

#include "frontend/art/canvas.hpp"

#include <map>

namespace steeple::host {

struct TextStyle {
    Pixel colour = rgb(0xF4ECDC);
    Align align = Align::left;
    int scale = 1;
};

/// Text is UTF-8. A character that the font lacks shows as a question mark.
class Font {
public:
    static constexpr int line_height = 10;

    explicit Font(const std::filesystem::path& path);

    [[nodiscard]] int width(std::string_view text) const;
    /// Breaks text into lines no wider than `limit`: at spaces, or inside a word that is too long.
    [[nodiscard]] std::vector<std::string> wrap(std::string_view text, int limit) const;
    /// One line with a shadow. `at` is on its top edge.
    void draw(Canvas& canvas, Point at, std::string_view text, const TextStyle& style = {}) const;

private:
    struct Glyph {
        int advance = 0;
        std::vector<Point> dots;
    };
    [[nodiscard]] const Glyph& glyph(char byte) const;

    std::map<char, Glyph> glyphs_;
    Glyph nothing_;
};

} // namespace steeple::host
