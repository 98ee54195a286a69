// Hands each of a level's files to its reader.
#include "base/text_file.hpp"
#include "level/formats/level_formats.hpp"

#include <fmt/format.h>

namespace steeple {
namespace fs = std::filesystem;
namespace host {
namespace {

LevelReading read_map(const fs::path& map) {
    const std::string extension = extension_of(map);
    if (extension == ".png" || extension == ".xnb") return read_map_picture(map);
    if (extension == ".txt") return {parse_level_text(read_bytes(map), map.string())};
    throw Error{fmt::format("{}: this is not a kind of map that Steeple reads. Name a .png, .xnb or .txt map, or a "
                            "folder that holds one.{}",
                            map.string(), extension == ".zip" ? " Unpack the zip first." : "")};
}

} // namespace

LevelReading read_level(const fs::path& path) {
    std::error_code error;
    if (!fs::exists(path, error))
        throw Error{fmt::format("{}: {}. Name a level's folder, or its level.png or level.txt.", path.string(),
                                error ? "cannot be read: " + error.message() : "there is no such file or folder")};
    const LevelFiles files{path};
    LevelReading reading = read_map(files.map());
    Level& level = reading.level;
    level.source = files.map();
    level.title = fs::canonical(files.folder, error).filename().string();
    level.art = {files.art.begin(), files.art.lower_bound(level.screen_count())};

    if (extension_of(files.settings) == ".json")
        apply_level_json(level, read_bytes(files.settings, mebibyte), files.settings.string());
    else if (!files.settings.empty())
        apply_level_xml(reading, read_bytes(files.settings, mebibyte), files.settings.string());
    if (level.areas.empty() && !files.locations.empty())
        apply_locations_xml(reading, read_bytes(files.locations, mebibyte), files.locations.string());
    return reading;
}

} // namespace host

Level load_level(const fs::path& path) { return host::read_level(path).level; }

} // namespace steeple
