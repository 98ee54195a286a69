#include "base/strings.hpp"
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

    std::string rewrite(const MapText& old, const std::vector<std::optional<int>>& origins) {
        std::erase_if(characters_, [&](const auto& it) { return old.legend.at(it.second).key() != it.first; });
        for (const auto& [character, tile] : old.legend) characters_.emplace(tile.key(), character);
        taken_ = &old.legend;

        // What comes before a row belongs to it, but for the top of the file, and the numbers of screens are written
        // afresh.
        const auto start_of = [&](std::size_t row) {
            return old.text.rfind('\n', static_cast<std::size_t>(old.rows[row].data() - old.text.data())) + 1;
        };
        const auto end_of = [&](std::size_t row) {
            return std::min(old.text.find('\n', start_of(row)), old.text.size());
        };
        const auto lines_before = [&](std::size_t row) {
            const std::size_t from = row == 0 ? start_of(0) : end_of(row - 1) + 1;
            return old.text.substr(from, start_of(row) - from);
        };
        const auto height = static_cast<std::size_t>(level_.rows());
        const auto top_of = [&](int screen) {
            return static_cast<std::size_t>(old.level.screen_count() - 1 - screen) * height;
        };
        const auto number = [](int screen) { return fmt::format("; screen {}\n", screen + 1); };
        const auto unnumbered = [&](std::string_view lines, int screen) {
            return lines.substr(0, lines.size() - (lines.ends_with(number(screen)) ? number(screen).size() : 0));
        };

        const std::string_view old_head = old.text.substr(0, start_of(0));
        std::string head{unnumbered(old_head, old.level.screen_count() - 1)}, rows;
        const bool is_numbered = head.size() < old_head.size();
        for (int screen = 0; screen < old.level.screen_count(); ++screen)
            if (std::ranges::count(origins, std::optional{screen}) == 0)
                for (std::size_t row = 0; row < height; ++row)
                    head += unnumbered(lines_before(top_of(screen) + row), screen);
        for (int screen = level_.screen_count() - 1; screen >= 0; --screen) {
            const std::optional<int> origin = origins[screen];
            for (int row = 0; row < level_.rows(); ++row) {
                const std::size_t old_row = origin ? top_of(*origin) + row : 0;
                if (origin)
                    rows +=
                        row == 0 && is_numbered ? unnumbered(lines_before(old_row), *origin) : lines_before(old_row);
                if (row == 0 && is_numbered) rows += number(screen);
                const std::string_view line =
                    origin ? old.text.substr(start_of(old_row), end_of(old_row) - start_of(old_row)) : "";
                rows += rewrite_row({screen, 0, row}, line,
                                    origin ? &old.level.tiles[old_row * level_.columns()] : nullptr) +
                        '\n';
            }
        }
        if (old.legend_start)
            head.insert(*old.legend_start, legend_);
        else if (!legend_.empty())
            head += "[legend]\n" + legend_ + "\n[map]\n";
        rows.pop_back();
        return head.append(rows).append(old.text.substr(end_of(old.rows.size() - 1)));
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
    /// `old` is the tiles of `line`, or null for a new row.
    std::string rewrite_row(TilePlace place, std::string_view line, const MapTile* old) {
        const MapTile* tiles = &level_.tiles[tile_index(level_, place)];
        if (old != nullptr && std::equal(old, old + level_.columns(), tiles)) return std::string{line};
        std::string text{
            line.substr(0, old != nullptr ? static_cast<std::size_t>(trim(line).data() - line.data()) : 0)};
        line.remove_prefix(text.size());
        for (; place.column < level_.columns(); ++place.column) {
            const std::string_view character = line.substr(0, line.empty() ? 0 : utf8_length(line));
            line.remove_prefix(character.size());
            text += old != nullptr && old[place.column] == tiles[place.column] ? character : character_at(place);
        }
        return text.append(line);
    }

    std::string_view character_at(TilePlace place) {
        const std::size_t index = tile_index(level_, place);
        const MapTile tile = level_.tiles[index];
        auto known = characters_.find(tile.key());
        if (known == characters_.end()) known = characters_.emplace(tile.key(), define(tile)).first;
        const bool has_both = taken_ == nullptr || taken_->at("\\") == tile;
        return known->second == "/" && has_both && leans_left(index) ? "\\" : std::string_view{known->second};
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
        if (defined_ >= legend_limit)
            throw Error{fmt::format("{}: the map has more colours than the {} that a legend can hold. Keep it as a "
                                    "picture; `steeple check` finds stray colours.",
                                    level_.source.string(), legend_limit)};
        std::string character = spare_character(defined_++);
        while (taken_ != nullptr && taken_->contains(character)) character = spare_character(defined_++);
        const auto [red, green, blue] = tile.colour();
        legend_ += tile.has_colour() ? fmt::format("{} = {},{},{}\n", character, red, green, blue)
                                     : fmt::format("{} = {}\n", character, level_.named_blocks[tile.name_index()]);
        return character;
    }

    const Level& level_;
    std::unordered_map<std::uint32_t, std::string> characters_;
    std::string legend_;
    std::size_t defined_ = 0;
    /// The legend of the text that is being rewritten, if any.
    const std::map<std::string_view, MapTile>* taken_ = nullptr;
};

} // namespace

std::string format_map_text(const Level& level) { return MapWriter{level}.write(); }

std::string rewrite_map_text(const MapText& old, const Level& level, const std::vector<std::optional<int>>& origins) {
    return MapWriter{level}.rewrite(old, origins);
}

} // namespace steeple::host
