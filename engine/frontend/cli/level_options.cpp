#include "frontend/cli/level_options.hpp"

#include "frontend/cli/json_output.hpp"
#include "frontend/cli/output.hpp"

#include <steeple/paths.hpp>

#include <fmt/format.h>

namespace steeple::cli {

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
        ModChoices all_on;
        for (const ModStatus& mod : found.statuses) all_on[mod.id] = true;
        std::vector<ModCode> mods = setup.with_rules(found.code);
        if (!setup.game().has_toolkit) return mods;
        // Of the mods that are off only the samples are asked, since asking runs a mod's code.
        const std::vector<ModFolder> samples{
            {.path = bundled_mods_folder(), .cache = mod_cache_folder(setup.data_folder())}};
        for (ModCode& spare : load_mods(samples, all_on).code)
            if (std::ranges::count(mods, spare.id(), &ModCode::id) == 0) mods.push_back(std::move(spare));
        return mods;
    };
}

void print_written_level(const WrittenLevel& written, bool json) {
    for (const std::string& note : written.notes) print_message(note);
    if (json)
        print_json({{"map", written.map.string()}, {"screens", std::int64_t{written.screens}}});
    else
        print_text("Wrote {}, with {} screen{}.\n", written.map.string(), written.screens,
                   written.screens == 1 ? "" : "s");
}

} // namespace steeple::cli
