#include "base/text_file.hpp"
#include "level/dressing.hpp"
#include "level_tools/level_checks.hpp"
#include "published/xnb.hpp"

#include <fmt/ranges.h>

#include <set>

namespace steeple::host {
namespace fs = std::filesystem;

void check_dressing(const Level& level, Mistakes& mistakes) {
    std::set<std::string> faults;
    // Each file is read once, however many screens show it.
    std::map<fs::path, std::int64_t> sizes;
    const auto read = [&](const fs::path& file, bool is_sound) -> std::int64_t {
        const auto [size, is_new] = sizes.try_emplace(file);
        try {
            if (is_new && is_sound && extension_of(file) == ".xnb") published::open_xnb_sound(file);
            if (is_new && !is_sound && !file.empty())
                size->second = std::ssize(load_dressing_picture(file, dressing_pixel_limit).pixels);
        } catch (const Error& error) {
            faults.insert(error.what());
        }
        return size->second;
    };
    for (const auto& [screen, dressing] : level.dressing->screens) {
        std::int64_t pixels = 0;
        for (const fs::path& file : dressing.pictures()) pixels += read(file, false);
        if (pixels > dressing_pixel_limit)
            faults.insert(fmt::format(
                "the pictures of screen {} pass the limit of 128 MiB, so some are left out. Make them smaller.",
                screen + 1));
        for (const ScreenSound& tune : dressing.sounds) read(tune.file, true);
    }
    for (const Ending& ending : level.dressing->endings) {
        read(ending.picture, false);
        read(ending.reward, false);
        read(ending.music, true);
    }
    read(level.dressing->title_music, true);
    for (const std::string& fault : faults) mistakes.add("art", {}, fault);
}

void note_unused_files(const LevelFiles& files, const Level& level, std::vector<std::string>& notes) {
    constexpr std::size_t folder_limit = 1000;
    std::set<fs::path> used{files.folder / picture_name, files.folder / route_name};
    if (level.dressing) {
        used.insert(level.dressing->files.begin(), level.dressing->files.end());
        notes.insert(notes.end(), level.dressing->missing.begin(), level.dressing->missing.end());
    }
    // Our own levels may hold files for any mod.
    const auto is_xml = [](const fs::path& file) { return extension_of(file) == ".xml"; };
    if (extension_of(level.source) != ".xnb" && std::ranges::none_of(used, is_xml)) return;
    LevelFiles played = files;
    played.art = level.art;
    played.maps = {level.source};
    for (const fs::path& file : played.all()) used.insert(file);
    std::vector<fs::path> folders{files.folder};
    for (std::size_t i = 0; i < std::min(folders.size(), folder_limit); ++i) {
        std::vector<std::string> names;
        for (const fs::path& entry : sorted_entries(folders[i])) {
            if (entry.filename().string().starts_with('.') || used.contains(entry)) continue;
            if (std::error_code ignored; !fs::is_directory(entry, ignored))
                names.push_back(entry.filename().string());
            else if (!fs::is_symlink(entry, ignored))
                folders.push_back(entry);
        }
        if (!names.empty())
            notes.push_back(fmt::format("{}: not used: {}", folders[i].string(), fmt::join(names, ", ")));
    }
}

} // namespace steeple::host
