#include "base/text_encoding.hpp"
#include "level/formats/level_formats.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace steeple::host {
namespace {

/// People read and edit the result, so keys keep their order.
using nlohmann::ordered_json;

/// With no more digits than tell it from other floats.
ordered_json number(float value) { return ordered_json::parse(fmt::format("{}", value)); }

ordered_json write_start(const Level& level) {
    ordered_json start{{"x", number(level.start.x)}, {"y", number(level.start.y)}};
    if (level.start_velocity != Vec2{}) {
        start["vx"] = number(level.start_velocity.x);
        start["vy"] = number(level.start_velocity.y);
    }
    if (level.start_grounded) start["grounded"] = *level.start_grounded;
    return start;
}

/// All that a level without a level.json can have, and its tunables.
ordered_json write_settings(const Level& level) {
    ordered_json file{{"format", 1}, {"title", level.title}, {"start", write_start(level)}};
    for (const auto& [screen, box] : level.goals)
        file["goal"].push_back(
            {{"screen", screen + 1}, {"x", box.x}, {"y", box.y}, {"width", box.width}, {"height", box.height}});
    if (level.goals.size() == 1) file["goal"] = ordered_json(file["goal"][0]);
    for (const Area& area : level.areas)
        file["areas"].push_back(
            {{"name", area.name}, {"first_screen", area.first_screen + 1}, {"last_screen", area.last_screen + 1}});
    for (const auto& [key, block] : level.named_colours)
        file["colours"][fmt::format("{},{},{}", key >> 16U & 0xFFU, key >> 8U & 0xFFU, key & 0xFFU)] =
            level.named_blocks[block];
    for (const auto& [name, value] : level.tunables)
        file["tunables"][name] = value == 0 || value == 1 ? ordered_json(value == 1) : number(value);
    return file;
}

/// What one key of a file means on a map of the level's size, as `write_settings` would put it.
ordered_json meaning_of(const ordered_json& file, const char* key, const Level& level) {
    Level probe;
    probe.tiles.resize(level.tiles.size());
    probe.free_columns = level.free_columns;
    try {
        apply_level_json(probe, ordered_json{{key, file.value(key, ordered_json{})}}.dump(), "");
    } catch (const Error&) {
        return "nothing, since it names a screen that has been dropped";
    }
    return write_settings(probe).value(key, ordered_json{});
}

/// A folder's name, and so a title, need not be valid UTF-8.
std::string indented(const ordered_json& file) {
    return file.dump(2, ' ', false, ordered_json::error_handler_t::replace) + '\n';
}

} // namespace

std::string format_level_json(const Level& level, const std::optional<std::string>& original) {
    const ordered_json wanted = write_settings(level);
    if (!original) return indented(wanted);
    ordered_json file = ordered_json::parse(decode_text(*original), nullptr, true, true);
    if (file.is_null()) file = ordered_json::object();
    bool changed = false;
    // The keys that depend on the map's format or height, or that may have come from another file.
    for (const char* key : {"goal", "areas", "colours"}) {
        if (meaning_of(file, key, level) == wanted.value(key, ordered_json{})) continue;
        file[key] = wanted.value(key, ordered_json{});
        changed = true;
    }
    return changed ? indented(file) : *original;
}

} // namespace steeple::host
