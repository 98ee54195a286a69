// Scrolling layers, props, hidden walls, weather and earthquakes.
#include "published/map_reader.hpp"

#include <steeple/strings.hpp>

#include <fmt/format.h>

namespace steeple::host::published {
namespace {

using Role = Decoration::Role;

/// Of one screen.
constexpr std::size_t decoration_limit = 256, weather_limit = 8;

/// Without its file.
Flipbook read_flipbook(const Element& animation) {
    const auto count = [](float cells) { return std::clamp(to_pixel(cells), 1, 4096); };
    const Vec2 cells = animation["sheet_cells"].point();
    Flipbook book{{}, count(cells.x), count(cells.y), {}, std::max(animation["fps"].number().value_or(0), 0.0F)};
    for (const Element& frame : animation["frames"].entries())
        if (std::ssize(book.seconds) < std::min(book.columns * book.rows, 256))
            book.seconds.push_back(std::max(frame.number().value_or(0), 0.0F));
    return book;
}

void add(MapReader& map, int screen, Decoration decoration, const std::string& picture, const Element& entry) {
    decoration.pictures.file = map.picture(picture);
    std::vector<Decoration>& all = map.dressing.screens[screen].decorations;
    if (all.size() == decoration_limit)
        throw Error{fmt::format("{}: a screen may have {} props, layers and walls. Remove some.", entry.place(),
                                decoration_limit)};
    if (!decoration.pictures.file.empty()) all.push_back(std::move(decoration));
}

void read_scrolling(MapReader& map, const Element& root, int screen) {
    const bool is_usually_in_front = root["foreground"].boolean().value_or(false);
    const float speed = root["scroll_speed"].number().value_or(0);
    for (const Element& layer : root["layers"].entries()) {
        const std::string mode = lower_case(layer["layer_mode"].text());
        const bool goes_down = lower_case(layer["direction"].text()) == "vertical";
        const float edge = layer["position"].number().value_or(0);
        add(map, screen,
            {.pictures = read_flipbook(layer["animation"]),
             .depth = mode == "foreground" || (is_usually_in_front && mode != "background") ? Depth::front : Depth::sky,
             .role = goes_down ? Role::band_down : Role::band_across,
             .corner = goes_down ? Vec2{edge, 0} : Vec2{0, edge},
             .speed = speed * layer["scroll_multiplier"].number().value_or(0)},
            "screens/scrolling/textures/" + layer["texture"].text(), layer);
    }
}

void read_hidden_walls(MapReader& map, const Element& root, int screen) {
    for (const Element& wall : root["walls"].entries()) {
        Decoration veil{.pictures = {}, .depth = Depth::cover, .role = Role::veil, .corner = wall["Position"].point()};
        const Vec2 origin = wall["use_screen_coords"].boolean().value_or(false) ? Vec2{} : veil.corner;
        for (const Element& trigger : wall["hitboxes"].entries()) {
            const Box box = trigger.box();
            veil.triggers.push_back({box.x + to_pixel(origin.x), box.y + to_pixel(origin.y), box.width, box.height});
        }
        add(map, screen, std::move(veil), "props/hidden_walls/textures/" + wall["texture_name"].text(), wall);
    }
}

void read_props(MapReader& map) {
    std::map<std::string, Decoration> kinds;
    map.read("props/textures/prop_settings.xml", [&](const Element& root) {
        for (const Element& kind : root["settings"].entries())
            kinds[lower_case(kind["name"].text())] = {
                .pictures = read_flipbook(kind), .starts_anywhere = kind["random_offset"].boolean().value_or(false)};
    });
    const auto read_folder = [&](const char* folder, Role role, int first_screen) {
        map.read_screens(folder, [&](const Element& root, int screen) {
            for (const Element& entry : screen >= first_screen ? root["Props"].entries() : std::vector<Element>{}) {
                Decoration prop = kinds[lower_case(entry["type"].text())];
                prop.role = role;
                prop.depth = role == Role::on_veil ? Depth::cover : Depth::ground;
                prop.corner = entry["Position"].point();
                prop.is_mirrored = entry["flipped"].boolean().value_or(false);
                add(map, screen, std::move(prop), "props/textures/" + entry["type"].text(), entry);
            }
        });
    };
    read_folder("props/", Role::plain, 0);
    read_folder("props/hidden wall props/", Role::on_veil, 0);
    // Nothing says which story is being played, but the later ones lie beyond the first one's end.
    const int later_stories = map.dressing.endings.empty() ? 0 : map.dressing.endings.front().goal.screen + 1;
    for (const char* folder : {"props/new babe plus props/", "props/owl props/"})
        read_folder(folder, Role::plain, later_stories);
}

void read_weather(MapReader& map, const Element& entry) {
    using Kind = Precipitation::Kind;
    constexpr auto kinds = std::to_array<std::pair<std::string_view, Kind>>({{"rain", Kind::rain},
                                                                             {"snow", Kind::snow},
                                                                             {"ash", Kind::ash},
                                                                             {"bubbles", Kind::bubbles},
                                                                             {"qs", Kind::sand}});
    const std::string name = lower_case(entry["name"].text());
    const auto says = [&](std::string_view word) { return name.find(word) != std::string::npos; };
    const auto* const kind = std::find_if(kinds.begin(), kinds.end(), [&](const auto& it) { return says(it.first); });
    if (kind == kinds.end())
        return map.warn(
            fmt::format("{}: there is no weather {}, so it is left out. Name rain, snow, ash, bubbles or qs.",
                        entry.place(), excerpt(name)));
    const float pace = std::clamp(entry["fps"].number().value_or(10), 2.0F, 30.0F) / 10;
    const Depth depth = entry["foreground"].boolean().value_or(false) ? Depth::front : Depth::cover;
    for (const int screen : map.screens(entry["screens"]))
        if (std::vector<Precipitation>& all = map.dressing.screens[screen].weather; all.size() < weather_limit)
            all.push_back({kind->second, says("light") || says("lf_") ? 0.4F : 1, says("slow") ? pace / 2 : pace, depth,
                           map.find_picture(fmt::format("screens/masks/{}mask{}", name, screen + 1))});
}

} // namespace

void read_scenery(MapReader& map) {
    map.read_screens("screens/scrolling/", [&](const Element& root, int screen) { read_scrolling(map, root, screen); });
    map.read_screens("props/hidden_walls/",
                     [&](const Element& root, int screen) { read_hidden_walls(map, root, screen); });
    read_props(map);
    map.read("particles/weather.xml", [&](const Element& root) {
        for (const Element& entry : root["weathers"].entries()) read_weather(map, entry);
    });
    map.read("particles/snow_settings.xml", [&](const Element& root) {
        for (const Element& span : root["sprite_spans"].entries()) {
            const int look = std::clamp(span["sprite"].whole().value_or(0), 0, 3);
            const int end = std::min(span["end"].whole().value_or(0), map.level.screen_count());
            for (int screen = std::max(span["start"].whole().value_or(0), 1) - 1; screen < end; ++screen)
                map.dressing.screens[screen].puff = look;
        }
    });
    map.read("gui/earthquake_settings.xml", [&](const Element& root) {
        for (const int screen : map.screens(root["screens"])) map.dressing.screens[screen].shakes = true;
    });
}

} // namespace steeple::host::published
