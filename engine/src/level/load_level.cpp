// Hands each of a level's files to its reader.
#include "base/text_file.hpp"
#include "level/formats/level_formats.hpp"
#include "level/terrain.hpp"
#include "published/published.hpp"
#include "script/script_mod.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace steeple {
namespace fs = std::filesystem;
namespace host {
namespace {

std::shared_ptr<const LevelScripts> read_scripts(const LevelFiles& files) {
    constexpr std::size_t script_limit = 16;
    if (files.scripts.size() > script_limit)
        throw Error{fmt::format("{}: it has more than {} scripts. Join some.", files.folder.string(), script_limit)};
    LevelScripts scripts;
    for (const fs::path& file : files.scripts) {
        try {
            if (fs::is_symlink(file) || fs::is_symlink(file.parent_path()))
                throw Error{file.filename().string() + ": it is a link. Put the file itself there."};
            scripts.mods.emplace_back(with_folder(open_script(file, file.stem().string()), files.folder))
                .origin.is_of_level = true;
        } catch (const Error& error) {
            throw Error{fmt::format("{}: {}", file.parent_path().string(), error.what())};
        }
    }
    return std::make_shared<const LevelScripts>(std::move(scripts));
}

LevelReading read_map(const fs::path& map, std::optional<bool> is_free) {
    const std::string extension = extension_of(map);
    if (extension == ".png" || extension == ".xnb") return read_map_picture(map, is_free == true);
    if (extension == ".txt") return {read_map_text(read_bytes(map), map.string(), is_free == true)};
    if (is_tiled_map(map)) return {read_map_tiled(map, is_free)};
    throw Error{
        fmt::format("{}: this is not a kind of map that Steeple reads. Name a .png, .xnb, .txt, .tmx or .tmj map, or a "
                    "folder or a zip that holds one.",
                    map.string())};
}

} // namespace

void require_free_size(std::int64_t columns, std::int64_t rows, const std::string& source) {
    if (std::min(columns, rows) < 1 || std::max(columns, rows) > free_side_limit || columns * rows > free_tile_limit)
        throw Error{fmt::format(
            "{}: the map is {} x {} tiles of 8 pixels. Keep each side from 1 to {}, and the whole within {} tiles.",
            source, columns, rows, free_side_limit, free_tile_limit)};
}

LevelReading read_level(const fs::path& path) {
    std::error_code error;
    if (!fs::exists(path, error))
        throw Error{fmt::format("{}: {}. Name a level's folder, or its level.png or level.txt.", path.string(),
                                error ? "cannot be read: " + error.message() : "there is no such file or folder")};
    const LevelFiles files{path};
    const fs::path& map = files.map();
    const bool has_json = extension_of(files.settings) == ".json";
    const std::string settings = files.settings.empty() ? "" : read_bytes(files.settings, mebibyte);
    LevelReading reading =
        read_map(map, has_json ? asks_for_free_layout(settings, files.settings.string()) : std::nullopt);
    Level& level = reading.level;
    level.source = map;
    if (!files.scripts.empty()) level.scripts = read_scripts(files);
    if (level.title.empty())
        level.title = (is_zip(path) ? path.stem() : fs::canonical(files.folder, error).filename()).string();
    if (!level.is_free()) level.art = {files.art.begin(), files.art.lower_bound(level.screen_count())};

    if (has_json)
        apply_level_json(level, settings, files.settings.string());
    else if (!files.settings.empty())
        published::apply_settings(reading, settings, files.settings.string());
    if (level.areas.empty() && !files.locations.empty())
        published::apply_locations(reading, read_bytes(files.locations, mebibyte), files.locations.string());
    published::dress(level, files.folder);
    return reading;
}

} // namespace host

Level load_level(const fs::path& path) { return host::read_level(path).level; }

} // namespace steeple
