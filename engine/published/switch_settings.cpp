// The settings of the mod Switch Blocks become data for the mod jk_switch_blocks.
#include "base/strings.hpp"
#include "published/map_reader.hpp"

namespace steeple::host::published {
namespace {

constexpr auto switch_mod = "jk_switch_blocks";

nlohmann::json read_family(const Element& family) {
    nlohmann::json settings = nlohmann::json::object();
    for (const auto& [key, element] : {std::pair{"seconds", family["Duration"]},
                                       {"seconds_off", family["DurationOff"]},
                                       {"warnings", family["Warn"]["Count"]},
                                       {"warning_seconds", family["Warn"]["Duration"]},
                                       {"cooldown", family["Cooldown"]},
                                       {"count", family["Count"]}})
        if (const auto number = element.number()) settings[key] = *number;
    for (const auto& [key, name] :
         {std::pair{"forced", "ForceStateSwitch"}, {"in_air", "CanJumpInAir"}, {"goes_on_leaving", "DisableOnLeaving"}})
        if (const auto flag = family[name].boolean()) settings[key] = *flag;
    for (const auto& [key, element] :
         {std::pair{"stat", family["Stat"]},
          {"deaf_sides", family["LeverSideDisable"].or_else(family["PlatformSideDisable"])}})
        if (!element.empty()) settings[key] = lower_case(element.text());
    const std::string first = family["DefaultActive"].text();
    for (std::string_view rest = first; !rest.empty();)
        if (const auto number = parse_integer(trim(take_until(rest, ',')))) settings["first"].push_back(*number);
    return settings;
}

/// Each entry gives the patch of tiles at one place a number.
void read_seeds(MapReader& map, const std::string& file, const char* value) {
    map.read("switchblocksmod/saves/" + file, [&](const Element& root) {
        for (const Element& seed : root.find_all("_seed")) {
            const int place = seed["_position"].whole().value_or(0);
            if (const auto screen = map.screen(place / 10000))
                map.data[switch_mod]["numbers"].push_back({{"screen", *screen + 1},
                                                           {"column", place / 100 % 100},
                                                           {"row", place % 100},
                                                           {"number", seed[value].number().value_or(0)}});
        }
    });
}

} // namespace

void read_switch_settings(MapReader& map) {
    map.read("switchblocksmod/blocks.xml", [&](const Element& root) {
        for (const char* family : {"auto", "basic", "countdown", "jump", "threshold", "sand", "group", "sequence"}) {
            nlohmann::json settings = read_family(root[family]);
            if (!settings.empty()) map.data[switch_mod][family] = std::move(settings);
        }
    });
    read_seeds(map, "seeds_sequence.sav", "_id");
    read_seeds(map, "durations_auto.sav", "_duration");
    read_seeds(map, "durations_countdown.sav", "_duration");
}

} // namespace steeple::host::published
