#include "look/theme.hpp"

#include <fmt/ranges.h>

#include <steeple/assets.hpp>
#include <steeple/strings.hpp>

namespace steeple::tower {
namespace {

const std::vector<std::string> keys{"like",   "sky",   "tones", "glow",    "stone",    "top",    "masonry",
                                    "shadow", "motes", "above", "beneath", "brackets", "screen", "recess"};
/// In the order of `Motes`.
constexpr auto mote_names = std::to_array<std::string_view>({"dust", "fireflies", "leaves", "drips", "snow", "sparks"});

std::vector<Pixel> colours(const AssetLine& line, std::size_t fewest, std::size_t most) {
    std::vector<Pixel> all;
    for (const std::string& word : line.words()) all.push_back(line.colour(word.substr(word.starts_with('#') ? 1 : 0)));
    if (all.size() < fewest || all.size() > most)
        line.reject(fmt::format("this line has {} colours. Give it {}{}.", all.size(), fewest,
                                most > fewest ? fmt::format(" to {}", most) : ""));
    return all;
}

template <std::size_t count>
void read_colours(std::array<Pixel, count>& into, const AssetLine& line) {
    std::ranges::copy(colours(line, count, count), into.begin());
}

template <class Enum>
Enum choice(const AssetLine& line, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, lower_case(line.text));
    if (found == names.end())
        line.reject(fmt::format("{} does not fit here. Choose from: {}.", excerpt(line.text), fmt::join(names, " ")));
    return static_cast<Enum>(found - names.begin());
}

Pieces pieces(const AssetLine& line, const Scenery& scenery) {
    Pieces all;
    std::size_t marks = 0;
    for (const std::string& name : line.words()) marks += all.emplace_back(scenery.piece(name, line))->size();
    if (marks > mark_limit)
        line.reject(fmt::format("these pieces come to {} shapes. Keep them to {}.", marks, mark_limit));
    return all;
}

/// The key of a `key = value` line, and its value.
std::pair<std::string, AssetLine> split_setting(const AssetLine& line) {
    std::string_view rest = line.text;
    if (rest.find('=') == std::string_view::npos)
        line.reject(fmt::format("{} sets nothing. Write a line such as 'glow = ffe0a0'.", excerpt(rest)));
    const std::string key = lower_case(trim(take_until(rest, '=')));
    if (std::ranges::count(keys, key) == 0)
        line.reject(fmt::format("a theme has no setting {}.{}", excerpt(key), did_you_mean(key, keys)));
    return {key, {line.place, std::string{trim(take_until(rest, ';'))}}};
}

void apply(Theme& theme, const std::string& key, const AssetLine& value, const Scenery& scenery) {
    if (key == "sky") theme.sky = colours(value, 5, 16);
    if (key == "tones") read_colours(theme.tones, value);
    if (key == "glow") theme.glow = colours(value, 1, 1).front();
    if (key == "stone") read_colours(theme.stone.shades, value);
    if (key == "top") read_colours(theme.stone.top, value);
    if (key == "masonry") theme.stone.grain = choice<Grain>(value, grain_names);
    if (key == "recess") theme.recess = colours(value, 1, 1).front();
    if (key == "shadow") theme.shadow = value.number(value.text, 0, 100) / 100;
    if (key == "motes") theme.motes = choice<Motes>(value, mote_names);
    if (key == "above") theme.above = pieces(value, scenery);
    if (key == "beneath") theme.beneath = pieces(value, scenery);
    if (key == "brackets") theme.brackets = pieces(value, scenery);
    if (key == "screen") theme.screens.push_back(pieces(value, scenery));
}

/// Where a file that `line` lists is. It must be inside the folder of the file that lists it.
std::filesystem::path listed_file(const std::filesystem::path& folder, const AssetLine& line) {
    std::string name = line.text;
    std::ranges::replace(name, '\\', '/');
    const std::filesystem::path relative = std::filesystem::path{name}.lexically_normal();
    if (relative.is_absolute() || *relative.begin() == "..")
        line.reject(fmt::format("{} is outside this file's folder. Move it in.", excerpt(line.text)));
    return Assets{{folder}}.find(relative).value_or(folder / relative);
}

} // namespace

Themes::Themes(const std::filesystem::path& path, const Themes* stock) {
    if (stock != nullptr) {
        scenery_ = stock->scenery_;
        inherited_ = stock->themes_;
    }
    const std::vector<AssetSection> sections = read_asset(path);
    for (const AssetSection& section : sections) {
        if (lower_case(trim(section.heading.text)) != "scenery")
            themes_.push_back(read_theme(section));
        else
            for (const AssetLine& line : section.lines) scenery_.read(listed_file(path.parent_path(), line));
    }
    if (themes_.empty()) sections.back().heading.reject("this file has no theme. Add a section named as an area is.");
}

const Theme* Themes::find(std::string_view name) const {
    for (const std::vector<Theme>* themes : {&themes_, &inherited_})
        for (const Theme& theme : *themes)
            if (lower_case(trim(theme.name)) == lower_case(trim(name))) return &theme;
    return nullptr;
}

Theme Themes::read_theme(const AssetSection& section) const {
    std::multimap<std::string, AssetLine> settings;
    for (const AssetLine& line : section.lines) settings.insert(split_setting(line));

    Theme theme;
    if (const auto like = settings.find("like"); like != settings.end()) {
        const Theme* model = find(like->second.text);
        if (model == nullptr)
            like->second.reject(fmt::format("there is no theme {} before this line. Name one of assets/themes.txt.",
                                            excerpt(like->second.text)));
        theme = *model;
    } else {
        for (const char* key : {"sky", "tones", "glow", "stone", "top", "screen"})
            if (!settings.contains(key))
                section.heading.reject(fmt::format("this theme does not set '{0}'. Add a line '{0} = ...'.", key));
    }
    theme.name = section.heading.text;
    if (settings.contains("screen")) theme.screens.clear();
    for (const auto& [key, value] : settings) apply(theme, key, value, scenery_);
    return theme;
}

ScreenLook Themes::setting_of(const Level& level, int screen) const {
    if (const Area* area = level.area_of(screen)) {
        const Theme* named = find(area->name);
        const auto order = static_cast<std::size_t>(area - level.areas.data());
        const Theme& theme = named != nullptr ? *named : themes_[order % themes_.size()];
        const auto place = static_cast<std::size_t>(screen - area->first_screen);
        const std::size_t count = theme.screens.size();
        const std::size_t laps = place / count + (named != nullptr ? 0 : order / themes_.size());
        const float pace =
            static_cast<float>(count - 1) / static_cast<float>(std::max(area->last_screen - area->first_screen, 1));
        return {theme, place % count, static_cast<float>(place) * std::min(pace, 1.0F), laps % 2 == 1};
    }
    auto place = static_cast<std::size_t>(screen);
    for (std::size_t turn = 0;; ++turn) {
        const Theme& theme = themes_[turn % themes_.size()];
        if (place < theme.screens.size())
            return {theme, place, static_cast<float>(place), turn / themes_.size() % 2 == 1};
        place -= theme.screens.size();
    }
}

} // namespace steeple::tower
