#include "level/level_files.hpp"

#include "base/strings.hpp"
#include "base/text_file.hpp"
#include "base/zip_cache.hpp"

#include <fmt/format.h>

#include <steeple/paths.hpp>

namespace steeple::host {
namespace fs = std::filesystem;
namespace {

/// A picture that can be painted comes before the texture that is made from it.
constexpr std::array map_names{"level.png", "visual_level.png", "level.xnb", "level.txt", "level.tmx", "level.tmj"};
constexpr std::array settings_names{"level.json", "level_settings.xml", "mod.xml"};

struct ArtLayer {
    const char* folder;
    std::string_view prefix;
    fs::path ScreenArt::*file;
};
constexpr std::array art_layers{ArtLayer{"background", "bg", &ScreenArt::background},
                                ArtLayer{"midground", "", &ScreenArt::midground},
                                ArtLayer{"foreground", "fg", &ScreenArt::foreground}};

/// A folder's entries by their names in lower case. Of two that differ only in case, the later in byte order is kept,
/// which is the lower-case one.
std::map<std::string, fs::path> entries_by_name(const fs::path& folder) {
    std::map<std::string, fs::path> entries;
    std::error_code error;
    for (fs::directory_iterator entry{folder, error}; entry != fs::directory_iterator{}; entry.increment(error)) {
        fs::path& kept = entries[lower_case(entry->path().filename().string())];
        if (kept < entry->path()) kept = entry->path();
    }
    return entries;
}

template <std::size_t count>
std::vector<fs::path> pick(const std::map<std::string, fs::path>& entries, std::array<const char*, count> names) {
    std::vector<fs::path> found;
    for (const char* name : names)
        if (const auto entry = entries.find(name); entry != entries.end()) found.push_back(entry->second);
    return found;
}

std::map<int, ScreenArt> find_art(const fs::path& screens, std::vector<fs::path>& searched) {
    std::map<int, ScreenArt> art;
    for (const ArtLayer& layer : art_layers) {
        const auto folder = find_ignoring_case(screens, layer.folder);
        if (!folder) continue;
        searched.push_back(*folder);
        for (const auto& [name, file] : entries_by_name(*folder)) {
            const bool is_png = name.ends_with(".png");
            if (!name.starts_with(layer.prefix) || !(is_png || name.ends_with(".xnb"))) continue;
            const auto screen = parse_integer(name.substr(layer.prefix.size(), name.size() - layer.prefix.size() - 4));
            if (!screen || *screen < 1 || *screen > screen_limit) continue;
            fs::path& chosen = art[static_cast<int>(*screen) - 1].*layer.file;
            if (is_png || chosen.empty()) chosen = file;
        }
    }
    return art;
}

/// The files inside the level that its themes list under [scenery]. The front end says what is wrong with the rest.
std::vector<fs::path> listed_scenery(const fs::path& folder, const fs::path& themes) {
    std::string text;
    try {
        text = read_text(themes, mebibyte);
    } catch (const Error&) {
        return {};
    }
    std::replace(text.begin(), text.end(), '\\', '/');
    std::vector<fs::path> files;
    bool is_listing = false;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = trim(take_until(rest, '\n'));
        const fs::path name = fs::path{line}.lexically_normal();
        if (line.starts_with('[') && line.ends_with(']'))
            is_listing = lower_case(trim(line.substr(1, line.size() - 2))) == "scenery";
        else if (is_listing && !line.empty() && !line.starts_with(';') && !name.has_root_path() &&
                 *name.begin() != "..")
            files.push_back(find_ignoring_case(folder, name).value_or(folder / name));
    }
    return files;
}

/// The one folder in this one that holds a published map, as in a download. Otherwise the folder itself.
fs::path enter_download(const fs::path& folder) {
    const auto entries = entries_by_name(folder);
    if (!pick(entries, map_names).empty() ||
        std::ranges::any_of(entries, [](const auto& it) { return is_tiled_map(it.second); }))
        return folder;
    std::vector<fs::path> inner;
    for (const auto& [name, path] : entries)
        if (!name.starts_with('.') && find_ignoring_case(path, "level.xnb")) inner.push_back(path);
    return inner.size() == 1 ? inner.front() : folder;
}

/// A download is often unpacked with the level a folder or two further in.
std::string hint_at_inner_level(const fs::path& folder) {
    constexpr std::size_t look_limit = 64;
    std::vector<fs::path> folders{folder};
    for (std::size_t i = 0; i < folders.size(); ++i) {
        const auto entries = entries_by_name(folders[i]);
        if (!pick(entries, map_names).empty()) return fmt::format(" Did you mean {}?", folders[i].string());
        std::error_code ignored;
        for (const auto& [name, path] : entries)
            if (folders.size() < look_limit && !name.starts_with('.') && fs::is_directory(path, ignored))
                folders.push_back(path);
    }
    return "";
}

/// The level's folder in the zip's unpacked copy, inside any folders that only wrap it.
fs::path unpack_level(const fs::path& zip) try {
    fs::path folder = unpack_zip(zip, user_data_folder() / "cache" / "levels");
    std::error_code ignored;
    while (pick(entries_by_name(folder), map_names).empty()) {
        std::vector<fs::path> inner = sorted_entries(folder);
        if (std::ranges::any_of(inner, is_tiled_map) || enter_download(folder) != folder) break;
        std::erase_if(inner, [&](const fs::path& entry) { return !fs::is_directory(entry, ignored); });
        if (inner.size() != 1) throw Error{"it holds no level, or several. Zip one level's folder."};
        folder = inner.front();
    }
    return folder;
} catch (const Error& error) {
    throw Error{fmt::format("{}: {}", zip.string(), error.what())};
}

} // namespace

std::string extension_of(const fs::path& file) { return lower_case(file.extension().string()); }

bool is_zip(const fs::path& file) {
    std::error_code ignored;
    return extension_of(file) == ".zip" && fs::is_regular_file(file, ignored);
}

bool is_tiled_map(const fs::path& file) { return extension_of(file) == ".tmx" || extension_of(file) == ".tmj"; }

LevelFiles::LevelFiles(const fs::path& path) {
    if (is_zip(path)) {
        *this = LevelFiles{unpack_level(path)};
        searched = {path};
        return;
    }
    std::error_code ignored;
    const bool is_folder = fs::is_directory(path, ignored);
    const bool is_settings = !is_folder && (extension_of(path) == ".json" || extension_of(path) == ".xml");
    folder = is_folder ? enter_download(path) : path.has_parent_path() ? path.parent_path() : ".";

    const auto entries = entries_by_name(folder);
    maps = is_folder || is_settings ? pick(entries, map_names) : std::vector{path};
    if (maps.empty()) // Tiled names a new map as its maker likes
        for (const auto& [name, file] : entries)
            if (!name.starts_with('.') && is_tiled_map(file)) maps.push_back(file);
    if (is_settings)
        settings = path;
    else if (const std::vector<fs::path> found = pick(entries, settings_names); !found.empty())
        settings = found.front();
    if (const auto own = entries.find("themes.txt"); own != entries.end()) themes = own->second;
    searched = {folder};
    if (const auto gui = entries.find("gui"); gui != entries.end()) {
        searched.push_back(gui->second);
        locations = find_ignoring_case(gui->second, "location_settings.xml").value_or(fs::path{});
    }
    if (const auto own = entries.find("scripts"); own != entries.end()) {
        searched.push_back(own->second);
        for (const auto& [name, file] : entries_by_name(own->second))
            if (name.ends_with(".lua") && !name.starts_with('.')) scripts.push_back(file);
    }
    if (const auto screens = entries.find("screens"); screens != entries.end()) {
        searched.push_back(screens->second);
        art = find_art(screens->second, searched);
    }
}

const fs::path& LevelFiles::map() const {
    if (maps.empty())
        throw Error{fmt::format("{}: the folder holds no map. Add a level.png, visual_level.png, level.xnb or "
                                "level.txt, or a map from Tiled.{}",
                                folder.string(), hint_at_inner_level(folder))};
    if (maps.size() > 1 && (extension_of(maps.back()) == ".txt" || is_tiled_map(maps.back())))
        throw Error{fmt::format("{}: the folder holds two maps, {} and {}. Name the one that you mean, or remove one.",
                                folder.string(), maps.front().filename().string(), maps.back().filename().string())};
    return maps.front();
}

std::vector<fs::path> LevelFiles::art_files() const {
    std::vector<fs::path> files;
    if (!themes.empty()) {
        files = listed_scenery(folder, themes);
        files.push_back(themes);
    }
    for (const auto& screen : art)
        for (const ArtLayer& layer : art_layers)
            if (const fs::path& file = screen.second.*layer.file; !file.empty()) files.push_back(file);
    return files;
}

std::vector<fs::path> LevelFiles::all() const {
    std::vector<fs::path> files = art_files();
    files.insert(files.end(), maps.begin(), maps.end());
    files.insert(files.end(), scripts.begin(), scripts.end());
    for (const fs::path& file : {settings, locations})
        if (!file.empty()) files.push_back(file);
    return files;
}

std::string level_name(const fs::path& map) {
    if (is_tiled_map(map) && lower_case(map.stem().string()) != "level") return map.stem().string();
    return map.empty() ? "" : fs::absolute(map).lexically_normal().parent_path().filename().string();
}

} // namespace steeple::host
