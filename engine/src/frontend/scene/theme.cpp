#include "frontend/scene/theme.hpp"

#include "frontend/art/asset_file.hpp"
#include "frontend/scene/backdrop.hpp"

#include <fmt/core.h>

namespace steeple::host {
namespace {

template <std::size_t count>
std::array<Pixel, count> colours(const AssetSection& section, const std::string& key) {
    const AssetLine line = section.value(key, count);
    std::array<Pixel, count> all;
    std::ranges::transform(line.words(), all.begin(), [&](const std::string& word) { return line.colour(word); });
    return all;
}

Layer::Paint layer_named(const std::string& name, const AssetLine& line) {
    std::string known;
    for (const auto layers : {outdoor_layers(), indoor_layers()})
        for (const Layer& layer : layers) {
            if (layer.name == name) return layer.paint;
            known += fmt::format(" {}", layer.name);
        }
    line.reject(fmt::format("there is no scenery '{}'. Choose from:{}.", name, known));
}

Theme read_theme(const AssetSection& section) {
    const AssetLine masonry = section.value("masonry", 2);
    const auto side = [&](std::size_t i) { return static_cast<int>(masonry.number(masonry.words()[i], 2, 64)); };
    Theme theme{.name = section.heading.text,
                .sky = colours<5>(section, "sky"),
                .haze = colours<1>(section, "haze")[0],
                .glow = colours<1>(section, "glow")[0],
                .stone = {colours<5>(section, "stone"), colours<2>(section, "top"), {side(0), side(1)}},
                .scenery = {}};
    const AssetLine scenery = section.value("scenery");
    for (const std::string& name : scenery.words()) theme.scenery.push_back(layer_named(name, scenery));
    return theme;
}

} // namespace

std::vector<Theme> load_themes(const std::filesystem::path& path) {
    std::vector<Theme> themes;
    for (const AssetSection& section : read_asset(path)) themes.push_back(read_theme(section));
    return themes;
}

const Area* area_of(const Level& level, int screen) {
    for (const Area& area : level.areas)
        if (screen >= area.first_screen && screen <= area.last_screen) return &area;
    return nullptr;
}

const Theme& theme_of(const std::vector<Theme>& themes, const Level& level, int screen) {
    const Area* area = area_of(level, screen);
    if (area == nullptr) return themes[static_cast<std::size_t>(screen / 3) % themes.size()];
    const auto named = std::ranges::find(themes, area->name, &Theme::name);
    return named != themes.end() ? *named : themes[static_cast<std::size_t>(area - level.areas.data()) % themes.size()];
}

} // namespace steeple::host
