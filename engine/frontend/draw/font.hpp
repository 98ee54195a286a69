// A proportional pixel font.
#pragma once

#include <map>
#include <span>

#include <steeple/canvas.hpp>

#include "frontend/draw/packaged_font.hpp"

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

/// Text is UTF-8, in which a stray byte counts as Latin-1. A character that the font lacks comes from the packaged one,
/// or else shows as a question mark.
class Font {
public:
    static constexpr int line_height = 10;

    explicit Font(const std::filesystem::path& path);

    /// Whether it has every character of its own.
    [[nodiscard]] bool can_draw(std::string_view text) const;
    [[nodiscard]] int width(std::string_view text) const;
    /// Breaks text into lines no wider than `limit`: at spaces, between wide characters, or inside a word that is too
    /// long.
    [[nodiscard]] std::vector<std::string> wrap(std::string_view text, int limit) const;
    /// The same in at most `line_limit` lines, of which the last ends in an ellipsis if there was more.
    [[nodiscard]] std::vector<std::string> wrap(std::string_view text, int limit, int line_limit) const;
    /// From the top of one of these lines to the top of the next.
    [[nodiscard]] static int spacing(std::span<const std::string> lines);
    /// The text, or as much of it as fits in `limit` with an ellipsis.
    [[nodiscard]] std::string shorten(std::string_view text, int limit) const;
    /// One line. `at` is on its top edge, which only accents rise above.
    void draw(Canvas& canvas, Point at, std::string_view text, const TextStyle& style = {}) const;

private:
    void add_accented_letters();
    /// Removes the first character from the text.
    const Glyph& take_glyph(std::string_view& text) const;

    std::map<char32_t, Glyph> glyphs_;
    mutable std::map<char32_t, Glyph> borrowed_;
    std::shared_ptr<PackagedFont> packaged_ = std::make_shared<PackagedFont>();
};

} // namespace steeple::host
