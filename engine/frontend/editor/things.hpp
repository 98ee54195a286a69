// What level.json places on the map: the start, goals, props, characters and entities.
#pragma once

#include "level_tools/level_document.hpp"

namespace steeple::host {

using ThingKey = nlohmann::json::json_pointer;

struct Thing {
    ThingKey key;
    /// The key of level.json that it is under.
    std::string list;
    std::string name;
    /// In world pixels: where it can be taken hold of, and the point that it is placed by.
    Box box;
    Point foot;
};

/// The world's y of the top of the map.
inline int top_of(const Level& level) { return -(level.screen_count() - 1) * screen_height; }
/// The place in the document of a world pixel.
inline Point tile_at(const Level& level, Point pixel) { return {pixel.x >> 3, (pixel.y - top_of(level)) >> 3}; }

std::vector<Thing> things_of(const LevelDocument& document);
/// The top of the nearest ledge within a few tiles above or below, or else the same place.
Point snap_to_ledge(const LevelDocument& document, Point pixel);

/// These throw what `LevelDocument::set_settings` does.
void move_thing(LevelDocument& document, const Thing& thing, Point foot);
ThingKey add_thing(LevelDocument& document, const std::string& list, const nlohmann::json& pattern, Point foot);
void remove_thing(LevelDocument& document, const ThingKey& key);

} // namespace steeple::host
