#include "frontend/draw/font.hpp"

#include "base/strings.hpp"
#include "base/text_encoding.hpp"

#include <fmt/format.h>

#include <steeple/assets.hpp>

namespace steeple::host {
namespace {

constexpr std::string_view ellipsis = "…";

struct Accent {
    /// What the font's file calls it, and the character that follows a letter in decomposed text.
    char32_t drawn, combining;
    std::u32string_view plain, accented;
};

constexpr auto accents = std::to_array<Accent>({
    {U'ˋ', 0x300, U"AEIOUaeiou", U"ÀÈÌÒÙàèìòù"},
    {U'´', 0x301, U"AEIOUYCNSZaeiouycnsz", U"ÁÉÍÓÚÝĆŃŚŹáéíóúýćńśź"},
    {U'ˆ', 0x302, U"AEIOUaeiou", U"ÂÊÎÔÛâêîôû"},
    {U'˜', 0x303, U"ANOano", U"ÃÑÕãñõ"},
    {U'¨', 0x308, U"AEIOUYaeiouy", U"ÄËÏÖÜŸäëïöüÿ"},
    {U'˚', 0x30A, U"AUau", U"ÅŮåů"},
    {U'ˇ', 0x30C, U"CENRSZcenrsz", U"ČĚŇŘŠŽčěňřšž"},
    {U'¸', 0x327, U"CScs", U"ÇŞçş"},
});

/// Each of the first is drawn as the one at its place in the second: typography, and then Cyrillic capitals.
constexpr std::u32string_view lookalikes = U"‘’“”–—\u00A0\t\n\rАВЕЁІКМНОРСТХ";
constexpr std::u32string_view originals = U"''\"\"--    ABEËIKMHOPCTX";

/// Joins a letter with an accent that follows it, as in the names of files from macOS.
char32_t take_character(std::string_view& text) {
    const char32_t letter = take_code(text);
    if (!text.starts_with('\xCC')) return letter;
    std::string_view rest = text;
    const auto accent = std::ranges::find(accents, take_code(rest), &Accent::combining);
    if (accent == accents.end()) return letter;
    text = rest;
    const std::size_t place = accent->plain.find(letter);
    return place != std::u32string_view::npos ? accent->accented[place] : letter;
}

} // namespace

Font::Font(const std::filesystem::path& path) {
    for (const AssetSection& section : read_asset(path)) {
        std::u32string characters;
        for (std::string_view rest = section.heading.text; !rest.empty();) characters += take_character(rest);
        int y = 0;
        for (const AssetLine& line : section.lines) {
            const std::vector<std::string> rows = line.words();
            if (rows.size() != characters.size())
                line.reject(fmt::format("this row draws {} characters. Draw the {} that its section names.",
                                        rows.size(), characters.size()));
            for (std::size_t i = 0; i < rows.size(); ++i) {
                Glyph& drawn = glyphs_[characters[i]];
                drawn.advance = static_cast<int>(rows[i].size()) + 1;
                for (int x = 0; x + 1 < drawn.advance; ++x)
                    if (rows[i][x] != '.') drawn.dots.push_back({x, y});
            }
            ++y;
        }
    }
    glyphs_[' '].advance = 4;
    glyphs_.try_emplace('?');
    add_accented_letters();
    for (std::size_t i = 0; i < lookalikes.size(); ++i)
        if (glyphs_.contains(originals[i])) glyphs_.try_emplace(lookalikes[i], glyphs_.at(originals[i]));
}

void Font::add_accented_letters() {
    constexpr int above_capitals = -3, above_small_letters = -1, below_baseline = 7;
    for (const Accent& accent : accents) {
        for (std::size_t i = 0; i < accent.plain.size(); ++i) {
            const char32_t plain = accent.plain[i] == 'i' ? U'ı' : accent.plain[i];
            if (!glyphs_.contains(plain) || !glyphs_.contains(accent.drawn)) continue;
            Glyph letter = glyphs_.at(plain);
            const Glyph& mark = glyphs_.at(accent.drawn);
            const int top = accent.drawn == U'¸' ? below_baseline : plain <= 'Z' ? above_capitals : above_small_letters;
            const int left = (letter.advance - mark.advance + (accent.drawn == U'ˋ' ? 0 : 1)) / 2;
            for (const Point dot : mark.dots) letter.dots.push_back({left + dot.x, top + dot.y});
            glyphs_.try_emplace(accent.accented[i], std::move(letter));
        }
    }
}

const Glyph& Font::take_glyph(std::string_view& text) const {
    const char32_t character = take_character(text);
    if (const auto own = glyphs_.find(character); own != glyphs_.end()) return own->second;
    const auto [entry, is_new] = borrowed_.try_emplace(character);
    if (is_new) entry->second = packaged_->find(character).value_or(glyphs_.at('?'));
    return entry->second;
}

int Font::spacing(std::span<const std::string> lines) {
    for (std::string_view line : lines)
        while (!line.empty())
            if (is_wide(take_code(line))) return line_height + 3;
    return line_height;
}

bool Font::can_draw(std::string_view text) const {
    while (!text.empty())
        if (!glyphs_.contains(take_character(text))) return false;
    return true;
}

int Font::width(std::string_view text) const {
    int total = 0;
    while (!text.empty()) total += take_glyph(text).advance;
    return total;
}

std::vector<std::string> Font::wrap(std::string_view text, int limit) const {
    std::vector<std::string> lines{""};
    for (int used = 0; !text.empty();) {
        std::string_view character = text;
        const int advance = take_glyph(text).advance;
        character.remove_suffix(text.size());
        if (character == "\n") {
            lines.emplace_back();
            used = 0;
            continue;
        }
        std::string_view copy = character;
        const char32_t code = take_code(copy);
        // Closing marks hang past the limit. Korean has spaces to break at, which Chinese and Japanese lack.
        if (std::u32string_view{U" 。、，！？」』）"}.find(code) == std::u32string_view::npos &&
            used + advance > limit) {
            const bool breaks_here = is_wide(code) && (code < 0xAC00 || code > 0xD7A3);
            const std::size_t space = breaks_here ? std::string::npos : lines.back().rfind(' ');
            std::string carried = space == std::string::npos ? "" : lines.back().substr(space + 1);
            if (space != std::string::npos) lines.back().resize(space);
            used = width(carried);
            lines.push_back(std::move(carried));
        }
        lines.back() += character;
        used += advance;
    }
    return lines;
}

std::vector<std::string> Font::wrap(std::string_view text, int limit, int line_limit) const {
    std::vector<std::string> lines = wrap(text, limit);
    if (std::ssize(lines) <= line_limit) return lines;
    lines.resize(line_limit);
    if (!lines.empty()) lines.back() = shorten(lines.back().append(ellipsis), limit);
    return lines;
}

std::string Font::shorten(std::string_view text, int limit) const {
    const int room = limit - width(ellipsis);
    std::size_t kept = 0;
    int used = 0;
    for (std::string_view rest = text; !rest.empty();) {
        used += take_glyph(rest).advance;
        if (used > limit) return std::string{trim(text.substr(0, kept))}.append(ellipsis);
        if (used <= room) kept = text.size() - rest.size();
    }
    return std::string{text};
}

void Font::draw(Canvas& canvas, Point at, std::string_view text, const TextStyle& style) const {
    const int scale = style.scale;
    if (style.align != Align::left) at.x -= width(text) * scale / (style.align == Align::centre ? 2 : 1);
    const auto stamp = [&](Point shift, Pixel ink) {
        int pen = at.x + shift.x;
        for (std::string_view rest = text; !rest.empty();) {
            const Glyph& glyph = take_glyph(rest);
            for (const Point dot : glyph.dots) {
                Box box{pen + dot.x * scale, at.y + shift.y + dot.y * scale, scale + (style.bold ? 1 : 0), scale};
                if (flips(style.flip, Flip::x)) box.x = 2 * style.pivot.x - box.x - box.width;
                if (flips(style.flip, Flip::y)) box.y = 2 * style.pivot.y - box.y - box.height;
                canvas.fill(box, ink, static_cast<float>(style.colour.alpha) / 255);
            }
            pen += glyph.advance * scale;
        }
    };
    constexpr Pixel shade = rgb(0x100C18);
    if (style.shadow) stamp({1, 1}, shade);
    if (style.outlined)
        for (const Point shift : {Point{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) stamp(shift, shade);
    stamp({}, {style.colour.red, style.colour.green, style.colour.blue});
}

} // namespace steeple::host
