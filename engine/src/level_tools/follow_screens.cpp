#include "level_tools/level_document.hpp"

namespace steeple::host {

void follow_screens(const Level& old, const std::vector<std::optional<int>>& order, std::vector<MapTile>& tiles,
                    nlohmann::json& settings) {
    using nlohmann::json;
    /// Both count from 1, as files do. 0 for a screen that is lost.
    const auto renumbered = [&](int number) {
        const auto found = std::ranges::find(order, std::optional{number - 1});
        return found == order.end() ? 0 : static_cast<int>(found - order.begin()) + 1;
    };
    const auto follow_height = [&](json& y, int to_middle) {
        const int was = screen_at(to_pixel(y.get<float>()) + to_middle, old.screen_count()) + 1,
                  rise = (renumbered(was) - was) * screen_height;
        if (renumbered(was) == 0) return false;
        y = y.is_number_integer() ? json(y.get<int>() - rise) : json(y.get<double>() - rise);
        return true;
    };
    const auto follow_screen = [&](json& thing, int usual, int usual_now) {
        const int number =
            renumbered(thing.contains("screen") && thing["screen"].is_number() ? thing["screen"].get<int>() : usual);
        if (thing.contains("screen") || number != usual_now) thing["screen"] = number;
        return number != 0;
    };
    const auto keep_if = [&](const char* key, const std::function<bool(json&)>& follow) {
        if (!settings.contains(key)) return;
        json& things = settings[key];
        for (std::size_t i = things.is_array() ? things.size() : 0; i-- > 0;)
            if (things[i].is_object() && !follow(things[i])) things.erase(i);
        if (things.is_object() && !follow(things)) settings.erase(key);
    };

    keep_if("goal",
            [&](json& goal) { return follow_screen(goal, old.screen_count(), static_cast<int>(order.size())); });
    for (const char* key : {"props", "characters"})
        keep_if(key, [&](json& thing) { return follow_screen(thing, 1, 1); });
    keep_if("entities", [&](json& entity) {
        return !entity.contains("at") || entity["at"].size() != 2 || !entity["at"].back().is_number() ||
               follow_height(entity["at"].back(), -1);
    });
    if (json y = old.start.y; follow_height(y, 13) && y != old.start.y) settings["start"]["y"] = y;

    // An area is a run of screens, so it stays where it is while screens change places, and a new screen joins the one
    // below it.
    std::vector<int> places;
    for (const std::optional<int> screen : order)
        places.push_back(screen.value_or(places.empty() ? 0 : places.back()) + 1);
    std::ranges::sort(places);
    keep_if("areas", [&](json& area) {
        const int was_first = area["first_screen"].is_number() ? area["first_screen"].get<int>() : 1;
        const auto first = std::ranges::lower_bound(places, was_first),
                   end = std::ranges::upper_bound(
                       places, area["last_screen"].is_number() ? area["last_screen"].get<int>() : was_first);
        area["first_screen"] = first - places.begin() + 1;
        area["last_screen"] = end - places.begin();
        return first != end;
    });

    for (MapTile& tile : tiles) {
        const auto [target, green, blue] = tile.colour();
        if (!tile.has_colour() || green != 0 || blue != 255 || target < 1 || target > old.screen_count()) continue;
        if (renumbered(target) > 255)
            throw Error{"A teleport would lead above screen 255, which its colour cannot say."};
        tile = renumbered(target) == 0 ? MapTile{} : MapTile{{static_cast<std::uint8_t>(renumbered(target)), 0, 255}};
    }
}

} // namespace steeple::host
