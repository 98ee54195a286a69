// A map maker's tools: checking, converting and starting levels. docs/levels.md is the guide.
#pragma once

#include <steeple/world.hpp>

namespace steeple {

/// Gives every mod that could be switched on. It is called only if a colour or a block needs explaining.
using ModFinder = std::function<std::vector<ModCode>()>;

/// A tile by its screen, from 0, and its column and row from that screen's top left.
struct TilePlace {
    int screen = 0;
    int column = 0;
    int row = 0;

    auto operator<=>(const TilePlace&) const = default;
};

struct LevelMistake {
    /// One word, such as "colour" or "slope".
    std::string kind;
    /// Absent for a mistake of the whole level.
    std::optional<TilePlace> place;
    /// The cause and the cure.
    std::string message;
};

struct LevelReport {
    /// Those without a place first, and then from the lowest screen up.
    std::vector<LevelMistake> mistakes;
    /// What is worth knowing, but may be meant.
    std::vector<std::string> notes;
};

/// Looks at the level as a world with these options has it. Throws an Error if it cannot be loaded at all.
LevelReport check_level(const std::filesystem::path& level, const WorldOptions& options = {},
                        const ModFinder& find_mods = {});

enum class MapFormat { text, strip, grid };

struct ConvertOptions {
    MapFormat format = MapFormat::text;
    /// Adds or drops empty screens at the top to make this many. A grid is then filled up to a square.
    std::optional<int> screens = {};
    /// Whether files that hold something else may be replaced.
    bool overwrite = false;
    /// For the colours of the blocks that a text map names.
    ModFinder find_mods = {};
};

struct WrittenLevel {
    std::filesystem::path map;
    int screens = 0;
    std::vector<std::string> notes;
};

/// Writes a level as the map `to`, if that ends in .txt or .png, or else into the folder `to`. Its settings go with it,
/// and into a folder its art too. Whatever is refused, with an Error, is refused before anything is written.
WrittenLevel convert_level(const std::filesystem::path& from, const std::filesystem::path& to,
                           const ConvertOptions& options = {});

/// Writes a plain tower that can be won into a new or empty folder.
WrittenLevel create_level(const std::filesystem::path& folder, MapFormat format, int screens);

} // namespace steeple
