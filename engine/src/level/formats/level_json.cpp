// level.json: a level's title, start, goals, areas, tunables, colours, required mods and data for mods.
#include "base/json_setting.hpp"
#include "base/strings.hpp"
#include "level/formats/level_formats.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

using nlohmann::json;

/// Files count screens from 1 and the engine from 0.
int read_screen(const Setting& screen, int absent, int first, const Level& level) {
    return screen.whole(absent + 1, first + 1, level.screen_count(), "one of the map's screens,") - 1;
}

/// The elements of a list, for which a lone value may stand.
std::vector<Setting> one_or_many(const Setting& root, const json& document, const std::string& key) {
    if (root[key].present() && !document.at(key).is_array()) return {root[key]};
    return root[key].elements();
}

void read_start(const Setting& start, Level& level) {
    if (start["x"].present() || start["y"].present()) level.starts_by_feet = false;
    start.refuse_other_keys({"x", "y", "vx", "vy", "grounded"});
    level.start = {start["x"].number(level.start.x, coordinate_limit),
                   start["y"].number(level.start.y, coordinate_limit)};
    level.start_velocity = {start["vx"].number(0, coordinate_limit), start["vy"].number(0, coordinate_limit)};
    if (start["grounded"].present()) level.start_grounded = start["grounded"].number_or_switch() != 0;
}

Goal read_goal(const Setting& goal, const Level& level) {
    goal.refuse_other_keys({"screen", "x", "y", "width", "height"});
    constexpr int reach = static_cast<int>(coordinate_limit);
    const int width = level.columns() * tile_size, height = level.rows() * tile_size;
    const int x = goal["x"].whole(0, -reach, width - 1);
    const int y = goal["y"].whole(0, -reach, height - 1);
    return {read_screen(goal["screen"], level.screen_count() - 1, 0, level),
            {x, y, goal["width"].whole(width - x, 1, reach), goal["height"].whole(height - y, 1, reach)}};
}

Area read_area(const Setting& area, const Level& level) {
    area.refuse_other_keys({"name", "first_screen", "last_screen"});
    const int first = read_screen(area["first_screen"], 0, 0, level);
    return {area["name"].text(), first, read_screen(area["last_screen"], first, first, level)};
}

Colour read_colour(const std::string& key, const std::string& source) {
    std::string_view rest = key;
    const auto channel = [&] {
        const auto number = parse_integer(trim(take_until(rest, ',')));
        if (!number || *number < 0 || *number > 255 || std::count(key.begin(), key.end(), ',') != 2)
            throw Error{fmt::format("{}: {} in colours is not a colour. Write three numbers from 0 to 255, as in "
                                    "\"255,128,0\".",
                                    source, excerpt(key))};
        return static_cast<std::uint8_t>(*number);
    };
    return {channel(), channel(), channel()};
}

/// The tiles keep their colour, since a block may read parameters from its channels.
void read_colours(const Setting& colours, Level& level, const std::string& source) {
    std::map<std::string, std::uint32_t> indices;
    for (std::uint32_t i = 0; i < level.named_blocks.size(); ++i) indices.emplace(level.named_blocks[i], i);
    for (const std::string& key : colours.keys()) {
        const MapTile tile{read_colour(key, source)};
        if (!colours[key].present()) continue;
        const auto [named, is_new] = indices.emplace(colours[key].block_id(), level.named_blocks.size());
        if (is_new) level.named_blocks.push_back(named->first);
        if (!level.named_colours.emplace(tile.key(), named->second).second)
            throw Error{fmt::format("{}: the colour {} is given twice in colours. Remove one.", source, excerpt(key))};
    }
}

} // namespace

std::optional<bool> asks_for_free_layout(std::string_view text, const std::string& source) {
    const json document = parse_json(text, source);
    const Setting layout = Setting{&document, "", source}["layout"];
    if (!layout.present() || !document.at("layout").is_string()) return {};
    const std::string word = lower_case(trim(layout.text()));
    return word == "free" || word == "classic" ? std::optional{word == "free"} : std::nullopt;
}

void apply_level_json(Level& level, std::string_view text, const std::string& source) {
    const json document = parse_json(text, source);
    const Setting root{&document, "", source};
    if (const int format = root["format"].whole(1, 1, 1000000); format != 1)
        throw Error{
            fmt::format("{}: it is in format {}, and this version reads format 1. Update Steeple.", source, format)};
    root.refuse_misspelt(
        {"format", "title", "start", "goal", "areas", "tunables", "colours", "required_mods", "props", "characters"});
    // Release 0.1.0 left the later keys to other tools, so a level is not refused for what it has there.
    const auto note = [&](const auto& check) {
        try {
            check();
            return true;
        } catch (const Error& error) {
            level.warnings.push_back(fmt::format("{} Until then it is ignored.", error.what()));
            return false;
        }
    };
    note([&] { root.refuse_misspelt({"layout", "entities"}); });
    note([&] {
        if (root["layout"].present() && !asks_for_free_layout(text, source))
            root["layout"].refuse(R"("free" or "classic")");
    });
    const bool has_entities = note([&] {
        for (const Setting& entity : root["entities"].elements())
            if (entity["kind"].text().empty() || entity["at"].elements().size() != 2)
                entity.refuse(R"(an entity such as {"kind": "coin", "at": [120, 300]})");
    });

    if (root["title"].present()) level.title = root["title"].text();
    const auto words = [&](const char* key) {
        return root[key].present() && document.at(key).is_string() ? root[key].text() : "";
    };
    level.author = words("author");
    level.description = words("description");
    read_start(root["start"], level);
    const std::vector<Setting> goals = one_or_many(root, document, "goal");
    if (goals.size() > goal_limit) root["goal"].refuse(fmt::format("a list of at most {} goals", goal_limit));
    for (const Setting& goal : goals) level.goals.push_back(read_goal(goal, level));
    for (const Setting& id : one_or_many(root, document, "required_mods")) {
        if (id.text().empty()) id.refuse("a mod's id, such as \"double_jump\"");
        level.required_mods.push_back(id.text());
    }
    for (const Setting& area : root["areas"].elements()) level.areas.push_back(read_area(area, level));
    const Setting tunables = root["tunables"];
    for (const std::string& name : tunables.keys())
        if (tunables[name].present()) level.tunables[name] = tunables[name].number_or_switch();
    read_colours(root["colours"], level, source);
    const Setting mods = root["mods"];
    for (const std::string& id : mods.keys())
        if (mods[id].present()) level.mod_data[id] = mods[id].json_text();
    for (const char* key : {"props", "characters", "entities"}) {
        if (!root[key].present() || (key == std::string_view{"entities"} && !has_entities)) continue;
        json list = document.at(key);
        if (list.is_array() && level.tile_art && level.mod_data.contains(key)) // after those that the map has
        {
            const json own = json::parse(level.mod_data[key]);
            list.insert(list.begin(), own.begin(), own.end());
        }
        level.mod_data[key] = list.dump();
    }
}

} // namespace steeple::host
