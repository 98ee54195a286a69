// The readers behind `load_level`, and the writers. Each reader throws an Error that begins with the file's name.
#pragma once

#include "level/level_files.hpp"

#include <steeple/level_tools.hpp>

namespace steeple::host {

/// Past 2^24 floats skip pixels.
inline constexpr double coordinate_limit = 16777216;

/// Each is tested on every tick.
inline constexpr std::size_t goal_limit = 64;

/// Where a picture keeps its screens.
struct PictureLayout {
    /// In screens. A strip is one across, and a grid is square.
    int across = 1;
    int down = 1;

    [[nodiscard]] int x(TilePlace place) const { return place.screen / down * screen_columns + place.column; }
    [[nodiscard]] int y(TilePlace place) const {
        return (across == 1 ? down - 1 - place.screen : place.screen % down) * screen_rows + place.row;
    }
};

/// A level, and what was passed over in reading it.
struct LevelReading {
    Level level;
    /// Absent for a text map.
    std::optional<PictureLayout> layout = {};
    /// The pixels that are neither opaque nor clear, and so are empty: the first of each screen, and how many it has.
    std::vector<std::pair<TilePlace, int>> translucent = {};
    /// A line for each of Jump King's settings that names a screen which the map lacks.
    std::vector<std::string> ignored_settings = {};
};

/// Throws unless a free level can have that many tiles across and down.
void require_free_size(std::int64_t columns, std::int64_t rows, const std::string& source);
/// Whether a level.json asks for the free layout, if it says.
std::optional<bool> asks_for_free_layout(std::string_view text, const std::string& source);

LevelReading read_level(const std::filesystem::path& path);
Level read_map_text(std::string_view text, const std::string& source, bool is_free);
/// A .tmx or a .tmj. Unless it is told, it is classic if it is as large as some whole screens, and otherwise free.
Level read_map_tiled(const std::filesystem::path& file, std::optional<bool> is_free);

/// A map from a PNG or an XNB, laid out as a grid or a strip, or as it is.
LevelReading read_map_picture(const std::filesystem::path& file, bool is_free);
/// The same for bytes that stand for a PNG file.
LevelReading read_map_png(std::string_view bytes, const std::string& source, bool is_free);

/// Applies a settings file's text to a level that has its tiles.
void apply_level_json(Level& level, std::string_view text, const std::string& source);

/// The layout must have as many screens as the level, and each tile must be empty or a colour.
std::string format_map_png(const Level& level, PictureLayout layout);
/// Throws if the map needs a longer legend than can be read.
std::string format_map_text(const Level& level);
/// The level.json of a level. `original` is the one that it was read from, if any, of which all that is still true is
/// kept: the very text, if that needs no change.
std::string format_level_json(const Level& level, const std::optional<std::string>& original);

/// The place in `Level::tiles`.
inline std::size_t tile_index(const Level& level, TilePlace place) {
    const int rows_above = (level.screen_count() - 1 - place.screen) * level.rows() + place.row;
    return static_cast<std::size_t>(rows_above) * level.columns() + static_cast<std::size_t>(place.column);
}

} // namespace steeple::host
