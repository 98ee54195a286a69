#include "frontend/editor/things.hpp"

namespace steeple::host {
namespace {

using nlohmann::json;

constexpr Point hero_size{18, 26};

/// Those who read a list say what is wrong with it. Here a value of the wrong type is only absent.
int number_at(const json& thing, const char* key, int absent) {
    const ThingKey pointer{key};
    return thing.contains(pointer) && thing[pointer].is_number() ? to_pixel(thing[pointer].get<float>()) : absent;
}

Thing listed_thing(const std::string& list, const ThingKey& key, const json& thing) {
    const int top = -(std::clamp(number_at(thing, "/screen", 1), 1, screen_limit) - 1) * screen_height;
    const Point foot{number_at(thing, "/at/0", number_at(thing, "/x", 0)),
                     top + number_at(thing, "/at/1", number_at(thing, "/y", 0))};
    const std::string kind =
        thing.contains("kind") && thing["kind"].is_string() ? thing["kind"].get<std::string>() : "?";
    const bool stands = list != "props" || kind == "crate";
    const Point size = stands ? Point{number_at(thing, "/size/0", 16), number_at(thing, "/size/1", 26)} : Point{12, 12};
    return {key, list, kind, {foot.x - size.x / 2, foot.y - (stands ? size.y : size.y / 2), size.x, size.y}, foot};
}

} // namespace

std::vector<Thing> things_of(const LevelDocument& document) {
    const std::shared_ptr<const Level> level = document.level();
    const json& settings = document.settings();
    std::vector<Thing> things;
    for (const Goal& goal : level->goals) {
        const Box box{goal.box.x, goal.box.y - goal.screen * screen_height, goal.box.width, goal.box.height};
        things.push_back({settings["goal"].is_array() ? ThingKey{"/goal"} / things.size() : ThingKey{"/goal"},
                          "goal",
                          "goal",
                          box,
                          {box.x + box.width / 2, box.y + box.height}});
    }
    for (const std::string list : {"props", "characters", "entities"})
        for (std::size_t i = 0; settings.contains(list) && settings[list].is_array() && i < settings[list].size(); ++i)
            if (settings[list][i].is_object())
                things.push_back(listed_thing(list, ThingKey{} / list / i, settings[list][i]));
    const Box start{to_pixel(level->start.x), to_pixel(level->start.y), hero_size.x, hero_size.y};
    things.push_back({ThingKey{"/start"}, "start", "start", start, {start.x + hero_size.x / 2, start.y + hero_size.y}});
    return things;
}

Point snap_to_ledge(const LevelDocument& document, Point pixel) {
    const Point place = tile_at(*document.level(), pixel);
    constexpr Colour water{0, 170, 170}, windless{255, 255, 255}, fake{128, 128, 128};
    const auto is_open = [&](int row) {
        const MapTile tile = document.tile({place.x, row});
        return tile.empty() || tile == MapTile{water} || tile == MapTile{windless} || tile == MapTile{fake};
    };
    for (const int rows : {0, 1, -1, 2, -2, 3, -3, 4, 5})
        if (is_open(place.y + rows - 1) && !is_open(place.y + rows))
            return {pixel.x, top_of(*document.level()) + (place.y + rows) * tile_size};
    return pixel;
}

void move_thing(LevelDocument& document, const Thing& thing, Point foot) {
    const std::shared_ptr<const Level> level = document.level();
    foot = {std::clamp(foot.x, 0, level->columns() * tile_size - 1),
            std::clamp(foot.y, top_of(*level), level->rows() * tile_size)};
    const int screen = screen_at(foot.y - 1, level->screen_count());
    const Point local{foot.x, foot.y + screen * screen_height};
    json settings = document.settings();
    json& moved = settings[thing.key];
    if (thing.list == "start") {
        moved.update({{"x", foot.x - hero_size.x / 2}, {"y", foot.y - hero_size.y}});
    } else if (thing.list == "goal") {
        moved.update({{"x", local.x - thing.box.width / 2},
                      {"y", local.y - thing.box.height},
                      {"width", thing.box.width},
                      {"height", thing.box.height}});
    } else if (thing.list == "entities") {
        moved["at"] = {foot.x, foot.y};
    } else if (thing.list == "props") {
        if (moved.contains("to"))
            moved["to"] = {number_at(moved, "/to/0", 0) + local.x - number_at(moved, "/at/0", 0),
                           number_at(moved, "/to/1", 0) + local.y - number_at(moved, "/at/1", 0)};
        moved["at"] = {local.x, local.y};
    } else {
        if (moved.contains("to"))
            moved["to"] = std::clamp(number_at(moved, "/to", 0) + local.x - number_at(moved, "/x", 0), 0,
                                     level->columns() * tile_size);
        moved.update({{"x", local.x}, {"y", local.y}});
    }
    if (thing.list != "start" && thing.list != "entities") moved["screen"] = screen + 1;
    document.set_settings(std::move(settings));
}

ThingKey add_thing(LevelDocument& document, const std::string& list, const json& pattern, Point foot) {
    json settings = document.settings();
    json& things = settings[list];
    if (!things.is_array()) things = things.is_null() ? json::array() : json::array({things});
    things.push_back(pattern);
    ThingKey key = ThingKey{} / list / (things.size() - 1);
    document.set_settings(std::move(settings));
    for (const Thing& thing : things_of(document))
        if (thing.key == key) move_thing(document, thing, foot);
    return key;
}

void remove_thing(LevelDocument& document, const ThingKey& key) {
    if (!document.settings().contains(key)) return;
    document.set_settings(document.settings().patch(json::array({{{"op", "remove"}, {"path", key.to_string()}}})));
}

} // namespace steeple::host
