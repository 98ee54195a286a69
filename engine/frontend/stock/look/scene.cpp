#include "frontend/stock/look/scene.hpp"

#include "base/text_file.hpp"
#include "frontend/draw/figures.hpp"
#include "frontend/stock/look/terrain_painter.hpp"

namespace steeple::host {
namespace {

/// A faint glow on the backdrop, which leads the eye to the hero.
Light hero_light(const World& world) {
    const Box box = hitbox(world.player()->body());
    return {{box.x + box.width / 2, box.y + box.height / 2 - screen_top(shown_screen(world))}, 38, rgb(0x786858)};
}

} // namespace

int shown_screen(const World& world) {
    return std::clamp(world.player()->body().screen, 0, world.terrain().level().screen_count - 1);
}

Scene::Scene(const std::filesystem::path& assets)
    : stock_themes_{assets / "themes.txt"}, hero_{load_hero(assets / "hero.txt")}, font_{assets / "font.txt"},
      still_{assets / "props.txt"} {}

void Scene::enter(const World& world) {
    if (!world.player()) throw Error{"this world has no player to show. Make it from a level."};
    still_.forget();
    map_art_.forget();
    props_.enter();
    level_themes_.reset();
    if (const auto pose = world.player()->get<PoseComponent>()) show(pose->data());
    settle();
    const std::filesystem::path& map = world.level()->source;
    if (map.empty()) return;
    if (const auto own = find_ignoring_case(absolute(map).parent_path(), "themes.txt"))
        level_themes_.emplace(*own, &stock_themes_);
}

void Scene::settle() {
    look_.settle();
    effects_.clear();
}

void Scene::tick(const World& world) {
    look_.tick();
    const float wind = wind_on(world, shown_screen(world));
    effects_.tick(wind);
    weather_.tick(wind);
    props_.tick(world, shown_screen(world));
    const auto player = world.player();
    for (const Cue& cue : world.cues())
        if (cue.subject == player.handle()) effects_.react(cue, player->body());
}

void Scene::draw_hero(Canvas& canvas, const World& world, const std::optional<Ghost>& ghost, Flip flip) const {
    const Body& body = world.player()->body();
    Box box = hitbox(body);
    HeroLook look = ghost ? HeroLook{} : look_;
    if (ghost) {
        look.show({static_cast<std::uint8_t>(ghost->pose), ghost->facing_right});
        look.settle();
        box = {to_pixel(ghost->position.x), to_pixel(ghost->position.y), box.width, box.height};
    }
    box.y -= screen_top(shown_screen(world));
    SpriteStyle style = look.style();
    style.mirrored ^= flips(flip, Flip::x);
    style.upside_down = !ghost && body.upside_down != flips(flip, Flip::y);
    if (ghost) style.ghostly = rgb(0xB8E8FF);
    const Point feet = feet_of(box, style.upside_down);
    hero_[look.frame(box.x, world.clock())].draw(canvas, feet, style);
    look.draw_daze(canvas, feet, style);
}

void Scene::draw_stock(Canvas& canvas, const World& world, StockLayer layer, const Theme& theme) {
    const int screen = shown_screen(world);
    const steeple_screen& traits = world.terrain().level().screens[screen];
    switch (layer) {
    case StockLayer::backdrop:
        return map_art_.has_backdrop() ? map_art_.draw_backdrop(canvas) : still_.draw_backdrop(canvas, world.clock());
    case StockLayer::terrain:
        map_art_.has_terrain() ? map_art_.draw_terrain(canvas) : still_.draw_terrain(canvas, world.clock());
        paint_colliders(canvas, world, still_.grains(), screen);
        return props_.draw(canvas, world, screen);
    case StockLayer::liquid:
        if (!map_art_.has_terrain()) still_.draw_liquid(canvas, world.clock());
        return map_art_.draw_foreground(canvas);
    case StockLayer::effects:
        effects_.draw(canvas, screen);
        // A map's own art is left as it was drawn, but a player has to see the wind.
        if (map_art_.has_terrain() && !has(traits, trait::windy)) return;
        return weather_.draw(canvas, theme, traits, wind_on(world, screen));
    default: return;
    }
}

void Scene::draw(Canvas& canvas, const World& world, const std::optional<Ghost>& ghost,
                 const std::function<void()>& draw_hud) {
    const int screen = shown_screen(world);
    const ScreenLook setting = (level_themes_ ? *level_themes_ : stock_themes_).setting_of(*world.level(), screen);
    const DrawList list = draw_frame(world, screen);
    map_art_.update(*world.level(), screen);
    if (!map_art_.has_backdrop() || !map_art_.has_terrain()) still_.update(world, setting, screen);
    if (list.layers.empty() || list.layers.front().stock != StockLayer::backdrop) canvas.fill(whole_screen, rgb(0));
    const bool is_hero_lit = !map_art_.has_backdrop() && std::ranges::any_of(list.layers, [](const DrawnLayer& layer) {
        return layer.stock == StockLayer::player;
    });

    // Each layer is painted upright, so the canvas is turned over whenever the space changes.
    Space space = Space::world;
    for (const DrawnLayer& layer : list.layers) {
        if (std::exchange(space, layer.space) != layer.space) canvas.flip(list.view);
        if (layer.stock == StockLayer::ghost && ghost) draw_hero(canvas, world, ghost, Flip::none);
        if (layer.stock == StockLayer::player) draw_hero(canvas, world, {}, list.player);
        if (layer.stock == StockLayer::hud && draw_hud) draw_hud();
        if (layer.stock) draw_stock(canvas, world, *layer.stock, setting.theme);
        if (layer.stock == StockLayer::backdrop && is_hero_lit) shine(canvas, hero_light(world), world.clock());
        for (const Figure& figure : layer.figures)
            paint_figure(canvas, font_, figure, space == Space::world ? screen_top(screen) : 0);
    }
    if (space == Space::world) canvas.flip(list.view);
}

} // namespace steeple::host
