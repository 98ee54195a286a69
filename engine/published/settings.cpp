// Jump King's own settings: level_settings.xml, the older mod.xml, and gui/location_settings.xml.
#include "published/map_reader.hpp"
#include "published/published.hpp"
#include "published/xml.hpp"

#include <fmt/format.h>

#include <steeple/strings.hpp>

namespace steeple::host::published {
namespace {

Vec2 read_vector(const Element& x, const Element& y, Vec2 absent) {
    return {x.number().value_or(absent.x), y.number().value_or(absent.y)};
}

void read_start_data(const Element& about, Level& level) {
    const Element older = about["StartingPosition"].or_else(about["StartPosition"]);
    const Element position = about["StartData"]["Position"];
    const Element velocity = about["StartData"]["Velocity"];
    level.start =
        read_vector(position["X"].or_else(older["positionX"]), position["Y"].or_else(older["positionY"]), level.start);
    level.start_velocity =
        read_vector(velocity["X"].or_else(older["velocityX"]), velocity["Y"].or_else(older["velocityY"]), {});
    level.start_grounded = older["isOnGround"].boolean();
}

/// Jump King plays a map whose settings name screens that it lacks, so they are noted and not refused.
void note_missing_screen(LevelReading& reading, const Element& screen) {
    constexpr std::size_t note_limit = 100;
    if (reading.ignored_settings.size() == note_limit) return;
    reading.ignored_settings.push_back(
        fmt::format("{}: <{}> is {}, and is ignored. Make it one of the map's screens, from 1 to {}.", screen.place(),
                    screen.name(), screen.text(), reading.level.screen_count()));
}

void read_endings(const Element& about, LevelReading& reading) {
    for (const auto& [element, box] : endings_in(about)) {
        const int screen = element.whole().value_or(0);
        if (screen > reading.level.screen_count())
            note_missing_screen(reading, element);
        else if (screen >= 1)
            reading.level.goals.push_back({screen - 1, box});
    }
}

void read_location(const Element& location, LevelReading& reading) {
    const std::optional<int> start = location["start"].whole();
    const std::string name = location["name"].text();
    if (!start || name.empty()) return;
    const int end = location["end"].whole().value_or(*start);
    const int count = reading.level.screen_count();
    if (*start > count) return note_missing_screen(reading, location["start"]);
    const auto [first, last] = std::minmax(*start, end);
    reading.level.areas.push_back({name, std::clamp(first, 1, count) - 1, std::clamp(last, 1, count) - 1});
}

} // namespace

std::array<std::pair<Element, Box>, 3> endings_in(const Element& about) {
    // The game's bounds include both ends, and a hitbox's centre can be at x = 480.
    return {{
        {about["ending_screen"], {336, 0, 145, 360}},
        {about["ending_screen_second"].or_else(about["ending_screen_nbp"]), {0, 0, 145, 146}},
        {about["ending_screen_third"].or_else(about["ending_screen_owl"]), {240, 0, 241, 146}},
    }};
}

void apply_settings(LevelReading& reading, std::string_view text, const std::string& source) {
    const Document document{text, source};
    const Element root = document.root();
    if (!root.is("LevelSettings") && !root.is("Mod"))
        throw Error{fmt::format("{}: the outermost element is {}, so these are not a map's settings. They are in "
                                "<LevelSettings>, or in the older <Mod>.",
                                root.place(), excerpt(root.name()))};
    const Element about = root["About"];
    if (const std::string title = about["title"].text(); !title.empty()) reading.level.title = title;
    read_start_data(about, reading.level);
    read_endings(about, reading);
}

void apply_locations(LevelReading& reading, std::string_view text, const std::string& source) {
    const Document document{text, source};
    for (const Element& location : document.root().find_all("Location")) read_location(location, reading);
}

} // namespace steeple::host::published
