// level.txt: a strip of screens with one character to a tile.
#include "level/formats/level_text.hpp"
#include "base/strings.hpp"
#include "base/text_encoding.hpp"
#include "level/formats/level_formats.hpp"

#include <fmt/format.h>

#include <set>
#include <unordered_map>

namespace steeple {
namespace {

using host::legend_limit;

std::string_view take_character(std::string_view& text) {
    const std::string_view character = text.substr(0, std::max<std::size_t>(host::utf8_length(text), 1));
    text.remove_prefix(character.size());
    return character;
}

struct Line {
    int number;
    std::string_view text;
};

class MapReader {
public:
    MapReader(const std::string& source, bool is_free) : source_{source}, is_free_{is_free} {}

    host::MapText read(std::string_view text) {
        const std::string_view whole = text;
        bool in_legend = false;
        for (int number = 1; !text.empty(); ++number) {
            const Line line{number, trim(take_until(text, '\n'))};
            if (line.text.empty() || line.text.starts_with(';')) continue;
            if (rows_.empty() && !legend_start_ && lower_case(line.text) == "[legend]")
                legend_start_ = whole.size() - text.size();
            if (line.text.starts_with('[') && line.text.ends_with(']') && line.text.size() < screen_columns)
                in_legend = is_legend_heading(line);
            else if (in_legend)
                define(line);
            else
                keep_row(line);
        }
        // Rows come last so that the legend may follow the map.
        for (const auto& [character, tile] : legend_)
            if (character.size() == 1) by_byte_[static_cast<unsigned char>(character.front())] = tile;
        if (is_free_ && !rows_.empty()) take_free_size();
        level_.tiles.reserve(rows_.size() * level_.columns());
        for (const Line& row : rows_) read_row(row);
        if (rows_.empty())
            throw Error{
                fmt::format("{}: the map has no rows. Write 45 rows of 60 characters for each screen.", source_)};
        if (const std::size_t spare = rows_.size() % screen_rows; spare != 0 && !is_free_)
            throw Error{fmt::format("{}: the map has {} rows, and each screen takes 45. Add {} or remove {}.", source_,
                                    rows_.size(), screen_rows - spare, spare)};
        host::MapText parts{whole, std::move(level_), {}, {legend_.begin(), legend_.end()}, legend_start_};
        for (const Line& row : rows_) parts.rows.push_back(row.text);
        return parts;
    }

private:
    [[noreturn]] void fail(const Line& line, const std::string& message) const {
        throw Error{fmt::format("{}: line {}: {}", source_, line.number, message)};
    }

    [[nodiscard]] bool is_legend_heading(const Line& line) const {
        const std::string name = lower_case(trim(line.text.substr(1, line.text.size() - 2)));
        if (name != "legend" && name != "map")
            fail(line, fmt::format("there is no section {}. Use [legend] or [map].", excerpt(line.text)));
        return name == "legend";
    }

    void take_free_size() {
        for (std::string_view rest = rows_.front().text; !rest.empty(); ++level_.free_columns) take_character(rest);
        host::require_free_size(level_.free_columns, std::ssize(rows_), source_);
    }

    void keep_row(const Line& line) {
        if (rows_.size() == std::size_t{screen_limit} * screen_rows)
            fail(line, fmt::format("the map goes past the limit of {} screens. Shorten it.", screen_limit));
        rows_.push_back(line);
    }

    void define(const Line& line) {
        std::string_view rest = line.text;
        const std::string_view character = take_character(rest);
        rest = trim(rest);
        if (!rest.starts_with('='))
            fail(line, fmt::format("{} is not a legend entry. Write one character, '=', and a block's id or R,G,B; or "
                                   "put [map] before the rows.",
                                   excerpt(line.text)));
        rest.remove_prefix(1);
        if (!defined_.insert(character).second)
            fail(line, fmt::format("the legend defines {} twice. Remove one.", excerpt(character)));
        if (defined_.size() > legend_limit)
            fail(line, fmt::format("the legend goes past the limit of {} entries. Shorten it.", legend_limit));
        const std::string_view meaning = trim(take_until(rest, ';'));
        const bool is_colour = meaning.find_first_not_of("0123456789 ") == std::string_view::npos ||
                               meaning.find(',') != std::string_view::npos;
        legend_[character] = is_colour ? colour_tile(line, meaning) : named_tile(line, meaning);
    }

    [[nodiscard]] MapTile colour_tile(const Line& line, std::string_view meaning) const {
        std::string_view rest = meaning;
        const auto channel = [&](char separator) {
            const auto value = host::parse_integer(trim(take_until(rest, separator)));
            if (!value || *value < 0 || *value > 255)
                fail(line, fmt::format("{} is not a colour. Write three numbers from 0 to 255, as in 0,255,255.",
                                       excerpt(meaning)));
            return static_cast<std::uint8_t>(*value);
        };
        return MapTile{{channel(','), channel(','), channel('\n')}};
    }

    MapTile named_tile(const Line& line, std::string_view id) {
        if (id.find_first_of(" \t\"'#") != std::string_view::npos)
            fail(line,
                 fmt::format("{} is not a block's id. Write one word, as in conveyor.left, or R,G,B.", excerpt(id)));
        auto& names = level_.named_blocks;
        const auto index = std::find(names.begin(), names.end(), id) - names.begin();
        if (index == std::ssize(names)) names.emplace_back(id);
        return MapTile::named(static_cast<std::uint16_t>(index));
    }

    void read_row(const Line& line) {
        const int width = level_.columns();
        int columns = 0;
        for (std::string_view rest = line.text; !rest.empty();) {
            if (const auto tile = by_byte_[static_cast<unsigned char>(rest.front())]) {
                if (++columns <= width) level_.tiles.push_back(*tile);
                rest.remove_prefix(1);
                continue;
            }
            const std::string_view character = take_character(rest);
            if (++columns > width) continue;
            const auto meaning = legend_.find(character);
            if (meaning == legend_.end())
                fail(line, fmt::format("{} in column {} is not in the legend. Use '.' for an empty tile, or define it "
                                       "under [legend].",
                                       excerpt(character), columns));
            level_.tiles.push_back(meaning->second);
        }
        if (columns == width) return;
        const char* hint = is_free_ ? ", as the first row is" : "";
        const char* other_way =
            is_free_ || &line != &rows_.front() ? "" : R"( For any other width, put "layout": "free" in level.json.)";
        fail(line, fmt::format("the row has {} characters. Make it exactly {}{}, with '.' for empty tiles.{}", columns,
                               width, hint, other_way));
    }

    const std::string& source_;
    bool is_free_;
    Level level_;
    std::vector<Line> rows_;
    std::set<std::string_view> defined_;
    std::optional<std::size_t> legend_start_;
    /// The legend's ASCII characters, which nearly every tile is.
    std::array<std::optional<MapTile>, 256> by_byte_;
    std::unordered_map<std::string_view, MapTile> legend_{host::default_legend.begin(), host::default_legend.end()};
};

} // namespace

Level host::read_map_text(std::string_view text, const std::string& source, bool is_free) {
    return read_map_parts(decode_text(text), source, is_free).level;
}

host::MapText host::read_map_parts(std::string_view text, const std::string& source, bool is_free) {
    return MapReader{source, is_free}.read(text);
}

Level parse_level_text(std::string_view text, const std::string& source) {
    return host::read_map_text(text, source, false);
}

} // namespace steeple
