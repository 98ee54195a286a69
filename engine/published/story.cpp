// The parts of a map's settings that no tile depends on: tags, endings, credits and the announcements of areas.
#include "published/map_reader.hpp"

#include <steeple/strings.hpp>

namespace steeple::host::published {
namespace {

constexpr std::size_t credit_limit = 64;

void read_tags(MapReader& map, const Element& tags) {
    static const std::map<std::string, const char*> keys{{"legacywalkspeedinlowgravity", "legacy_low_gravity"},
                                                         {"uselegacywarpblock", "legacy_warp"},
                                                         {"mutewarptransitionsound", "silent_warp"}};
    for (const Element& tag : tags.entries())
        if (const auto key = keys.find(lower_case(tag.text())); key != keys.end())
            map.data["community_blocks"][key->second] = true;
}

void read_ending_pictures(MapReader& map, const Element& root) {
    struct Story {
        const char *picture, *older_picture, *reward, *older_reward, *older_item, *music;
    };
    // The third's older reward is for chasing a bird, which no item stands for.
    constexpr std::array stories{Story{"MainBabe", "MainBabe", "MainItem", "MainShoes", "Shoes", "ending"},
                                 Story{"SecondBabe", "NBPBabe", "SecondItem", "NBPShoes", "YellowShoes", "ending2"},
                                 Story{"ThirdBabe", "OwlBabe", "ThirdItem", "", "", "ending3"}};
    const Element names = root["Ending"];
    const auto goals = endings_in(root["About"]);
    for (std::size_t i = 0; i < stories.size(); ++i) {
        const Story& story = stories[i];
        const auto screen = map.screen(goals[i].first.whole());
        if (!screen) continue;
        const Element reward = names[story.reward];
        map.dressing.endings.push_back(
            {{*screen, goals[i].second},
             map.picture("ending/" + names[story.picture].or_else(names[story.older_picture]).text()),
             map.find_sound(std::string{"audio/music/"} + story.music),
             map.picture("ending/" + reward["image"].or_else(names[story.older_reward]).text()),
             reward.empty() ? story.older_item : reward["item"].text()});
    }
}

void read_credits(MapReader& map, const Element& list) {
    for (const Element& entry : list.entries()) {
        Credit credit{readable(entry["header"].text()), {}};
        for (const Element& person : entry["people"].entries()) credit.people.push_back(person.text());
        if ((!credit.heading.empty() || !credit.people.empty()) && map.dressing.credits.size() < credit_limit)
            map.dressing.credits.push_back(std::move(credit));
    }
}

void read_announcements(MapReader& map, const Element& root) {
    bool has_unlocks = false;
    for (const Element& location : root.find_all("Location")) {
        const std::string name = location["name"].text();
        if (readable(name) != name) map.dressing.area_titles[name] = readable(name);
        has_unlocks |= !location["unlock"].empty();
        map.dressing.announcements.emplace_back(
            map.screen(location["unlock"].or_else(location["start"]).whole()).value_or(-1), name);
    }
    if (!has_unlocks) map.dressing.announcements.clear();
}

} // namespace

void read_story(MapReader& map) {
    map.read(map.find("level_settings.xml", {""}).empty() ? "mod.xml" : "level_settings.xml", [&](const Element& root) {
        read_tags(map, root["Tags"]);
        read_ending_pictures(map, root);
        read_credits(map, root["EndingLines"]);
        const Element colour = root["About"]["LevelColor"];
        const auto channel = [&](const char* name) {
            return static_cast<std::uint8_t>(std::clamp(colour[name].whole().value_or(0), 0, 255));
        };
        if (channel("alpha") != 0) map.dressing.title_colour = {channel("red"), channel("green"), channel("blue")};
    });
    map.read("gui/location_settings.xml", [&](const Element& root) { read_announcements(map, root); });
}

} // namespace steeple::host::published
