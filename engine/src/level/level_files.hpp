// Which files make up a level. Names are matched in any letter case, as Windows matches them.
#pragma once

#include <steeple/level.hpp>

namespace steeple::host {

/// What `pack` adds to a level.
inline constexpr auto picture_name = "picture.png", route_name = "route.tas";

struct LevelFiles {
    /// `path` is a level's folder, its zip, its map or its settings. What is not there is left empty. Throws only for a
    /// bad zip.
    explicit LevelFiles(const std::filesystem::path& path);

    /// The map to play. Throws if there is none, or if the choice is not clear.
    [[nodiscard]] const std::filesystem::path& map() const;
    /// The screens' pictures, and the level's own themes with the scenery that they list.
    [[nodiscard]] std::vector<std::filesystem::path> art_files() const;
    [[nodiscard]] std::vector<std::filesystem::path> all() const;

    /// For a zip, that of its unpacked copy.
    std::filesystem::path folder;
    /// The preferred one first.
    std::vector<std::filesystem::path> maps;
    /// JSON or XML.
    std::filesystem::path settings;
    /// Jump King's list of areas.
    std::filesystem::path locations;
    std::map<int, ScreenArt> art;
    std::filesystem::path themes;
    std::vector<std::filesystem::path> scripts;
    /// The folders that were looked in. While their entries stay the same, so does all of the above.
    std::vector<std::filesystem::path> searched;
};

/// With its dot, in lower case.
std::string extension_of(const std::filesystem::path& file);

bool is_zip(const std::filesystem::path& file);
bool is_tiled_map(const std::filesystem::path& file);

/// What a game calls the level of a map: its folder's name, or the file's own if Tiled's maker gave it one.
std::string level_name(const std::filesystem::path& map);

} // namespace steeple::host
