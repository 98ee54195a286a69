// Finds a level's files and hands each to its reader.
#include "level/level_formats.hpp"
#include "support/strings.hpp"
#include "support/text_file.hpp"

#include <fmt/core.h>

namespace steeple {
namespace fs = std::filesystem;
namespace {

using host::find_ignoring_case;

fs::path find_map(const fs::path& folder) {
    auto picture = find_ignoring_case(folder, "level.png");
    if (!picture) picture = find_ignoring_case(folder, "visual_level.png");
    const auto text = find_ignoring_case(folder, "level.txt");
    if (picture && text)
        throw Error{fmt::format("{}: the folder holds two maps, {} and {}. Name the one that you mean, or remove one.",
                                folder.string(), picture->filename().string(), text->filename().string())};
    if (!picture && !text)
        throw Error{fmt::format("{}: the folder holds no map. Add a level.png, visual_level.png or level.txt.",
                                folder.string())};
    return picture ? *picture : *text;
}

Level read_map(const fs::path& map) {
    const std::string extension = host::lower_case(map.extension().string());
    if (extension == ".png") return host::parse_level_png(host::read_bytes(map), map.string());
    if (extension == ".txt") return parse_level_text(host::read_bytes(map), map.string());
    throw Error{fmt::format("{}: this is not a kind of map that Steeple reads. Name a .png or .txt map, or a folder "
                            "that holds one.",
                            map.string())};
}

} // namespace

Level load_level(const fs::path& path) {
    std::error_code error;
    if (!fs::exists(path, error))
        throw Error{fmt::format("{}: {}. Name a level's folder, or its level.png or level.txt.", path.string(),
                                error ? "cannot be read: " + error.message() : "there is no such file or folder")};
    const bool is_folder = fs::is_directory(path, error);
    const fs::path folder = is_folder ? path : path.has_parent_path() ? path.parent_path() : ".";
    const bool is_settings = !is_folder && host::lower_case(path.extension().string()) == ".json";
    const fs::path map = is_folder || is_settings ? find_map(folder) : path;

    Level level = read_map(map);
    level.source = map;
    level.title = fs::canonical(folder, error).filename().string();
    if (const auto settings = is_settings ? path : find_ignoring_case(folder, "level.json"))
        host::apply_level_json(level, host::read_bytes(*settings, host::mebibyte), settings->string());
    return level;
}

} // namespace steeple
