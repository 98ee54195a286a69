// Ambience and music.
#include "published/map_reader.hpp"

#include <steeple/strings.hpp>

#include <fmt/format.h>

namespace steeple::host::published {
namespace {

void add(MapReader& map, int screen, const ScreenSound& tune, const Element& entry) {
    constexpr std::size_t tune_limit = 16;
    std::vector<ScreenSound>& sounds = map.dressing.screens[screen].sounds;
    if (sounds.size() == tune_limit)
        throw Error{fmt::format("{}: a screen may have {} sounds. Remove some.", entry.place(), tune_limit)};
    if (tune.file.empty()) return;
    sounds.push_back(tune);
    map.dressing.has_soundtrack |= tune.repeats;
}

void read_ambience(MapReader& map, const Element& root) {
    std::map<std::string, Element> options;
    for (const Element& info : root["special_info"].entries()) options.emplace(lower_case(info["name"].text()), info);
    int first = 0;
    for (const Element& section : root["sections"].entries()) {
        const int end = std::min(first + std::max(section["screens"].whole().value_or(0), 0), map.level.screen_count());
        for (const Element& entry : section["ambience"].entries()) {
            const auto found = options.find(lower_case(entry["name"].text()));
            const Element info = found != options.end() ? found->second : entry;
            const ScreenSound tune{.file = map.sound("audio/background/" + entry["name"].text()),
                                   .is_music = lower_case(info["type"].text()) == "music",
                                   .restarts = info["restart"].boolean().value_or(false),
                                   .volume = std::clamp(entry["volume"].number().value_or(0), 0.0F, 1.0F),
                                   .fade_in = info["fade_in_length"].number().value_or(0),
                                   .fade_out = info["fade_out_length"].number().value_or(0)};
            for (int screen = first; screen < end; ++screen) add(map, screen, tune, entry);
        }
        first = end;
    }
}

} // namespace

void read_soundtrack(MapReader& map) {
    map.read("audio/background/data/values.xml", [&](const Element& root) { read_ambience(map, root); });
    map.read("audio/music/event_music/events.xml", [&](const Element& root) {
        for (const Element& entry : root["events"].entries())
            if (const auto screen = map.screen(entry["screen"].whole()))
                add(map, *screen,
                    {.file = map.sound("audio/music/event_music/" + entry["song_name"].text()),
                     .is_music = true,
                     .repeats = false},
                    entry);
    });
    map.dressing.title_music = map.find_sound("audio/music/menu loop/menu_intro");
}

} // namespace steeple::host::published
