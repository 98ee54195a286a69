#include "base/text_encoding.hpp"
#include "level/formats/level_formats.hpp"
#include "level/formats/level_text.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace steeple::host {
namespace {

/// ASCII while it lasts, then accented letters, and for the very many Chinese characters, which have no gaps.
std::string spare_character(std::size_t index) {
    constexpr std::string_view ascii = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmoprstuvyz0123456789@$%&+<>?!^";
    constexpr std::size_t accented = 0x100;
    if (index < ascii.size()) return std::string{ascii[index]};
    index -= ascii.size();
    std::string character;
    append_utf8(character, static_cast<char32_t>(index < accented ? 0x100 + index : 0x4E00 + index));
    return character;
}

class MapWriter {
public:
    explicit MapWriter(const Level& level) : level_{level} {
        for (const auto& [character, tile] : default_legend) characters_.emplace(tile.key(), character);
    }

    std::string write() {
        std::string rows;
        for (int screen = level_.screen_count() - 1; screen >= 0; --screen) {
            if (!level_.is_free()) rows += fmt::format("; screen {}\n", screen + 1);
            for (int row = 0; row < level_.rows(); ++row) {
                for (int column = 0; column < level_.columns(); ++column) rows += character_at({screen, column, row});
                rows += '\n';
            }
        }
        return "; # solid   / \\ slope   = ice   * snow   : sand   ~ water   w wind   n no wind   x fake   q quark\n" +
               (legend_.empty() ? "" : "[legend]\n" + legend_ + "\n[map]\n") + rows;
    }

private:
    std::string_view character_at(TilePlace place) {
        const std::size_t index = tile_index(level_, place);
        const MapTile tile = level_.tiles[index];
        auto known = characters_.find(tile.key());
        if (known == characters_.end()) known = characters_.emplace(tile.key(), define(tile)).first;
        return known->second == "/" && leans_left(index) ? "\\" : std::string_view{known->second};
    }

    /// Only for the eye: both characters are the same tile.
    [[nodiscard]] bool leans_left(std::size_t slope) const {
        const auto columns = static_cast<std::size_t>(level_.columns());
        const bool has_right = slope % columns == columns - 1 || !level_.tiles[slope + 1].empty();
        const std::size_t below = slope + columns;
        const bool has_below = below < level_.tiles.size() && !level_.tiles[below].empty();
        return has_right != has_below;
    }

    std::string define(MapTile tile) {
        if (defined_ == legend_limit)
            throw Error{fmt::format("{}: the map has more colours than the {} that a legend can hold. Keep it as a "
                                    "picture; `steeple check` finds stray colours.",
                                    level_.source.string(), legend_limit)};
        std::string character = spare_character(defined_++);
        const auto [red, green, blue] = tile.colour();
        legend_ += tile.has_colour() ? fmt::format("{} = {},{},{}\n", character, red, green, blue)
                                     : fmt::format("{} = {}\n", character, level_.named_blocks[tile.name_index()]);
        return character;
    }

    const Level& level_;
    std::unordered_map<std::uint32_t, std::string> characters_;
    std::string legend_;
    std::size_t defined_ = 0;
};

} // namespace

std::string format_map_text(const Level& level) { return MapWriter{level}.write(); }

} // namespace steeple::host
