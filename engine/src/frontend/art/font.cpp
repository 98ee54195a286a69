#include "frontend/art/font.hpp"

#include "frontend/art/asset_file.hpp"

#include <fmt/core.h>

namespace steeple::host {

Font::Font(const std::filesystem::path& path) {
    for (const AssetSection& section : read_asset(path)) {
        const std::string& characters = section.heading.text;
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
}

const Font::Glyph& Font::glyph(char byte) const {
    const bool continues_character = (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
    if (continues_character) return nothing_;
    const auto found = glyphs_.find(byte);
    return found != glyphs_.end() ? found->second : glyphs_.at('?');
}

int Font::width(std::string_view text) const {
    int total = 0;
    for (const char byte : text) total += glyph(byte).advance;
    return total;
}

std::vector<std::string> Font::wrap(std::string_view text, int limit) const {
    std::vector<std::string> lines{""};
    for (const char byte : text) {
        if (byte == '\n') {
            lines.emplace_back();
            continue;
        }
        if (byte != ' ' && width(lines.back()) + glyph(byte).advance > limit) {
            const std::size_t space = lines.back().rfind(' ');
            std::string carried = space == std::string::npos ? "" : lines.back().substr(space + 1);
            if (space != std::string::npos) lines.back().resize(space);
            lines.push_back(std::move(carried));
        }
        lines.back() += byte;
    }
    return lines;
}

void Font::draw(Canvas& canvas, Point at, std::string_view text, const TextStyle& style) const {
    const int scale = style.scale;
    if (style.align != Align::left) at.x -= width(text) * scale / (style.align == Align::centre ? 2 : 1);
    for (const int shadow : {1, 0}) {
        int pen = at.x + shadow;
        for (const char byte : text) {
            for (const Point dot : glyph(byte).dots)
                canvas.fill({pen + dot.x * scale, at.y + shadow + dot.y * scale, scale, scale},
                            shadow != 0 ? rgb(0x100C18)
                                        : Pixel{style.colour.red, style.colour.green, style.colour.blue},
                            static_cast<float>(style.colour.alpha) / 255);
            pen += glyph(byte).advance * scale;
        }
    }
}

} // namespace steeple::host
