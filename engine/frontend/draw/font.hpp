// A proportional pixel font.
#pragma once

#include <map>

#include <steeple/canvas.hpp>

namespace steeple::host {

struct TextStyle {
    Pixel colour = rgb(0xF4ECDC);
    Align align = Align::left;
    int scale = 1;
    bool shadow = true;
    bool bold = false;
    bool outlined = false;
    /// It is turned over about this point.
    Flip flip = Flip::none;
    Point pivot = {};
};

/// Text is UTF-8, in which a stray byte counts as Latin-1. A character that the font lacks shows as a question mark.
class Font {
public:
    static constexpr int line_height = 10;

    explicit Font(const std::filesystem::path& path);

    /// Whether it has every character.
    [[nodiscard]] bool can_draw(std::string_view text) const;
    [[nodiscard]] int width(std::string_view text) const;
    /// Breaks text into lines no wider than `limit`: at spaces, or inside a word that is too long.
    [[nodiscard]] std::vector<std::string> wrap(std::string_view text, int limit) const;
    /// The same in at most `line_limit` lines, of which the last ends in an ellipsis if there was more.
    [[nodiscard]] std::vector<std::string> wrap(std::string_view text, int limit, int line_limit) const;
    /// The text, or as much of it as fits in `limit` with an ellipsis.
    [[nodiscard]] std::string shorten(std::string_view text, int limit) const;
    /// One line. `at` is on its top edge, which only accents rise above.
    void draw(Canvas& canvas, Point at, std::string_view text, const TextStyle& style = {}) const;

private:
    struct Glyph {
        int advance = 0;
        std::vector<Point> dots;
    };
    void add_accented_letters();
    /// Removes the first character from the text.
    const Glyph& take_glyph(std::string_view& text) const;

    std::map<char32_t, Glyph> glyphs_;
};

} // namespace steeple::host
