#include "level_options.hpp"

#include "json_output.hpp"

#include <steeple/paths.hpp>

#include <fmt/format.h>

namespace steeple::game {

MapFormat parse_map_format(const std::string& word) {
    if (word == "text") return MapFormat::text;
    if (word == "strip") return MapFormat::strip;
    if (word == "grid") return MapFormat::grid;
    throw Error{fmt::format("there is no map format '{}'. Choose text, strip or grid.", word)};
}

int parse_screen_count(std::int64_t screens) {
    if (screens < 1 || screens > screen_limit)
        throw Error{fmt::format("--screens {} is out of range. Give a number from 1 to {}.", screens, screen_limit)};
    return static_cast<int>(screens);
}

ModFinder every_mod(const Setup& setup) {
    return [&setup] {
        const LoadedMods found = setup.watcher() != nullptr ? setup.watcher()->mods() : setup.find_mods();
        const auto has_failed = [](const ModStatus& mod) { return mod.state == ModState::failed; };
        // One that has failed may have ended the process before, so its folder is not opened again.
        const bool is_safe = std::none_of(found.statuses.begin(), found.statuses.end(), has_failed);
        std::vector<ModFolder> folders = is_safe ? setup.mod_folders() : std::vector<ModFolder>{};
        folders.push_back({.path = bundled_mods_folder(), .cache = mod_cache_folder(setup.data_folder())});

        ModChoices all_on;
        for (const ModStatus& mod : found.statuses) all_on[mod.id] = true;
        std::vector<ModCode> mods = found.code;
        for (ModCode& spare : load_mods(folders, all_on).code)
            if (std::none_of(mods.begin(), mods.end(), [&](const ModCode& mod) { return mod.id() == spare.id(); }))
                mods.push_back(std::move(spare));
        return mods;
    };
}

void print_written_level(const WrittenLevel& written, bool json) {
    for (const std::string& note : written.notes) print_message(note);
    if (json)
        print_json({{"map", written.map.string()}, {"screens", std::int64_t{written.screens}}});
    else
        fmt::print("Wrote {}, with {} screen{}.\n", written.map.string(), written.screens,
                   written.screens == 1 ? "" : "s");
}

} // namespace steeple::game
