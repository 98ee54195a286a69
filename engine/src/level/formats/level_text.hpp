// What the reader and the writer of level.txt share.
#pragma once

#include <steeple/level.hpp>

namespace steeple::host {

inline constexpr std::size_t legend_limit = 4096;

inline constexpr std::array<std::pair<std::string_view, MapTile>, 12> default_legend{{
    {".", MapTile{}},
    {"#", MapTile{{0, 0, 0}}},
    {"/", MapTile{{255, 0, 0}}},
    {"\\", MapTile{{255, 0, 0}}},
    {"=", MapTile{{0, 255, 255}}},
    {"*", MapTile{{255, 255, 0}}},
    {":", MapTile{{255, 106, 0}}},
    {"~", MapTile{{0, 170, 170}}},
    {"q", MapTile{{182, 255, 0}}},
    {"x", MapTile{{128, 128, 128}}},
    {"n", MapTile{{255, 255, 255}}},
    {"w", MapTile{{0, 255, 0}}},
}};

/// A text map, with where its parts are. It borrows the text.
struct MapText {
    std::string_view text;
    Level level;
    std::vector<std::string_view> rows;
    std::map<std::string_view, MapTile> legend;
    /// Where the line after the first [legend] begins, if that comes before the rows.
    std::optional<std::size_t> legend_start;
};

/// `text` has been decoded.
MapText read_map_parts(std::string_view text, const std::string& source, bool is_free);

/// The text of `level`, with all of the old one that still holds: comments, legend, spacing and choice of characters.
/// `origins` gives for each screen which of the old ones it was, if any.
std::string rewrite_map_text(const MapText& old, const Level& level, const std::vector<std::optional<int>>& origins);

} // namespace steeple::host
