// Messages and characters become entries of a level's "characters", and items data for the mod jk_items.
#include "published/map_reader.hpp"

#include <steeple/strings.hpp>

#include <fmt/format.h>

namespace steeple::host::published {
namespace {

using nlohmann::json;

/// Those of docs/characters.md, with room left for a level.json's own.
constexpr std::size_t character_limit = 768, speech_limit = 256, line_limit = 32, text_limit = 400, frame_limit = 256;
constexpr std::size_t item_limit = 1024;

/// `speech` holds its conditions. A line that is too long is split.
void add_speech(json& speeches, const Element& quote, json speech) {
    for (const Element& line : quote["lines"].entries()) {
        const std::string text = readable(line.text());
        for (std::string_view rest = text; !rest.empty() && speech["lines"].size() < line_limit;) {
            std::size_t length = std::min(rest.size(), text_limit);
            while (length > 1 && length < rest.size() && (static_cast<unsigned char>(rest[length]) & 0xC0U) == 0x80)
                --length;
            speech["lines"].push_back(rest.substr(0, length));
            rest.remove_prefix(length);
        }
    }
    if (speech.contains("lines") && speeches.size() < speech_limit) speeches.push_back(std::move(speech));
}

json speeches_of(const MapReader& map, const Element& root) {
    json speeches = json::array();
    const auto add_each = [&](const Element& quotes, const json& conditions) {
        for (const Element& quote : quotes.entries()) add_speech(speeches, quote, conditions);
    };
    add_speech(speeches, root["intro_quote"], {{"once", true}});
    for (const Element& entry : root["flag_quotes"].entries())
        if (lower_case(entry["flag"].text()).starts_with("completed"))
            add_each(entry["quotes"], {{"once", true}, {"won", true}});
    for (const Element& entry : root["screens"].entries())
        if (const auto screen = map.screen(entry["screen"].whole()))
            add_each(entry["quotes"], {{"once", true}, {"reached", *screen + 1}});
    for (const Element& entry : root["items"].entries())
        if (const std::string item = entry["item"].text(); !item.empty()) add_each(entry["quotes"], {{"item", item}});
    for (const Element& entry : root["falls"].entries())
        add_each(entry["quotes"],
                 {{"falls", {entry["fallStart"].whole().value_or(0), entry["fallEnd"].whole().value_or(0)}}});
    add_each(root["looping_lines"], json::object());
    return speeches;
}

void add_character(MapReader& map, json character, const Element& root, int screen, Vec2 place, Box earshot) {
    if (map.data["characters"].size() == character_limit)
        throw Error{
            fmt::format("{}: a map may have {} messages and characters. Remove some.", root.place(), character_limit)};
    const auto within = [](int pixels) { return std::clamp(pixels, -4096, 4096); };
    character.update({{"screen", screen + 1},
                      {"x", std::clamp(to_pixel(place.x), 0, screen_width)},
                      {"y", std::clamp(to_pixel(place.y), 0, screen_height)},
                      {"near", {within(earshot.x), within(earshot.y), within(earshot.width), within(earshot.height)}}});
    map.data["characters"].push_back(std::move(character));
}

void read_message(MapReader& map, const Element& root) {
    const auto screen = map.screen(root["screen"].whole());
    if (!screen) return;
    Box earshot = root["hitbox"].box();
    if (const Element centre = root["hitbox_center"]; !centre.empty()) {
        earshot.x += to_pixel(static_cast<float>(earshot.width) * (centre.point().x - 1));
        earshot.y += to_pixel(static_cast<float>(earshot.height) * (centre.point().y - 1));
    }
    json speeches = json::array();
    add_speech(speeches, root["text"], json::object());
    add_character(map, {{"kind", "sign"}, {"speeches", speeches}}, root, *screen, root["text_anchor"].point(), earshot);
}

void read_character(MapReader& map, const Element& root) {
    const auto screen = map.screen(root["home_screen"].whole());
    if (!screen) return;
    const Vec2 feet = root["position"].point(), cells = root["sprite_cells"].point();
    const int columns = std::clamp(to_pixel(cells.x), 1, 256), rows = std::clamp(to_pixel(cells.y), 1, 256);
    const std::string name = root["name"].text();
    const std::filesystem::path later = map.find_picture("props/textures/old_man/owl_chars/" + name);
    json figure = map.sprite(later.empty() ? map.picture("props/textures/old_man/" + name) : later, columns, rows);
    for (const auto& [key, element] : {std::pair{"idle", "busy_animation"}, {"talking", "talk_animation"}})
        for (const Element& frame : root[element]["frames"].entries())
            if (figure[key].size() < frame_limit)
                figure[key].push_back({std::clamp(frame["sprite_index"].whole().value_or(0), 0, columns * rows - 1),
                                       frame["duration"].number().value_or(0)});
    figure.update({{"kind", "figure"},
                   {"columns", columns},
                   {"delay", root["talk_delay"].number().value_or(0)},
                   {"speeches", speeches_of(map, root)}});

    const Element trigger = root["trigger_box"];
    const auto number = [&](const char* key) { return trigger[key].number().value_or(0); };
    const Box around{to_pixel(feet.x - number("width") * number("center_x")),
                     to_pixel(feet.y - number("height") * number("center_y")), to_pixel(number("width")),
                     to_pixel(number("height"))};
    const Box fixed = trigger["screen_rect"].or_else(root["screen_rect"]).box();
    add_character(map, std::move(figure), root, *screen, feet, fixed.width != 0 ? fixed : around);
}

void read_item(MapReader& map, const Element& entry) {
    static const std::map<std::string, std::string> pictures{{"Silver", "worlditems/silver_coin"},
                                                             {"GhostFragment", "worlditems/ghost_fragment"},
                                                             {"Shroom", "worlditems/shroom"},
                                                             {"Cap", "worlditems/cap"},
                                                             {"GnomeHat", "worlditems/gnome_hat"},
                                                             {"Tunic", "worlditems/tunic"},
                                                             {"YellowShoes", "worlditems/yellow_shoes"},
                                                             {"GiantBoots", "worlditems/shoes_iron"},
                                                             {"BugNote", "worlditems/bug_note"},
                                                             {"GoldRing", "textures/raven/gold_ring"},
                                                             {"Ruby", "textures/raven/ruby"}};
    const auto screen = map.screen(entry["screen"].whole());
    const std::string name = entry["item"].text();
    if (!screen || name.empty()) return;
    if (map.data["jk_items"].size() == item_limit)
        throw Error{fmt::format("{}: a map may have {} items. Remove some.", entry.place(), item_limit)};
    json item = map.sprite(pictures.contains(name) ? map.picture("props/" + pictures.at(name)) : "");
    item.update({{"item", name},
                 {"screen", *screen + 1},
                 {"at", {entry["_x"].number().value_or(0), entry["_y"].number().value_or(0)}}});
    map.data["jk_items"].push_back(std::move(item));
}

} // namespace

void read_inhabitants(MapReader& map) {
    map.read_each("props/textures/old_man/lines/", [&](const Element& root) { read_character(map, root); });
    map.read_each("props/messages/", [&](const Element& root) { read_message(map, root); });
    map.read("props/worlditems/worlditems.xml", [&](const Element& root) {
        for (const Element& entry : root["items"].entries()) read_item(map, entry);
    });
}

} // namespace steeple::host::published
