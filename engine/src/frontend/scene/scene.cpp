#include "frontend/scene/scene.hpp"

#include "frontend/art/figures.hpp"
#include "frontend/scene/backdrop.hpp"
#include "frontend/scene/terrain_painter.hpp"

namespace steeple::host {
namespace {

/// Where a body meets what it stands on.
Point feet_of(Box box, bool upside_down) { return {box.x + box.width / 2, box.y + (upside_down ? 0 : box.height)}; }

} // namespace

int shown_screen(const World& world) {
    return std::clamp(world.player()->body().screen, 0, world.terrain().level().screen_count - 1);
}

Scene::Scene(const std::filesystem::path& assets)
    : themes_{load_themes(assets / "themes.txt")}, hero_{load_hero(assets / "hero.txt")}, font_{assets / "font.txt"},
      still_{assets / "props.txt"} {}

void Scene::enter(const World& world) {
    if (!world.player()) throw Error{"this world has no player to show. Make it from a level."};
    still_.forget();
    if (const auto pose = world.player()->get<PoseComponent>()) show(pose->data());
    settle();
}

void Scene::settle() {
    look_.settle();
    effects_.clear();
}

void Scene::tick(const World& world) {
    look_.tick();
    effects_.tick(wind_on(world, shown_screen(world)));
    const auto player = world.player();
    for (const Cue& cue : world.cues())
        if (cue.subject == player.handle())
            effects_.react(cue, feet_of(hitbox(player->body()), player->body().upside_down));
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
    hero_[look.frame(box.x, world.clock())].draw(canvas, feet_of(box, style.upside_down), style);
}

void Scene::draw(Canvas& canvas, const World& world, const std::optional<Ghost>& ghost,
                 const std::function<void()>& draw_hud) {
    const int screen = shown_screen(world);
    const Theme& theme = theme_of(themes_, *world.level(), screen);
    const DrawList list = draw_frame(world, screen);
    still_.update(world, theme, screen);
    const bool starts_plainly = list.layers.size() > 1 && list.layers[0].stock == StockLayer::backdrop &&
                                list.layers[1].stock == StockLayer::terrain;

    const auto draw_stock = [&](StockLayer layer) {
        switch (layer) {
        case StockLayer::backdrop: return starts_plainly ? still_.draw_both(canvas) : still_.draw_backdrop(canvas);
        case StockLayer::terrain:
            if (!starts_plainly) still_.draw_terrain(canvas, world, theme);
            return paint_colliders(canvas, world, theme, screen);
        case StockLayer::ghost: return ghost ? draw_hero(canvas, world, ghost, Flip::none) : void();
        case StockLayer::player: return draw_hero(canvas, world, {}, list.player);
        case StockLayer::liquid: return paint_liquid(canvas, world, screen);
        case StockLayer::effects:
            effects_.draw_particles(canvas, screen);
            return effects_.draw_motes(canvas, theme, world.terrain().level().screens[screen], wind_on(world, screen));
        case StockLayer::hud: return draw_hud ? draw_hud() : void();
        default: return;
        }
    };

    // Each layer is painted upright, so the canvas is turned over whenever the space changes.
    if (!starts_plainly) canvas.fill(whole_screen, rgb(0x000000));
    Space space = Space::world;
    for (const DrawnLayer& layer : list.layers) {
        if (std::exchange(space, layer.space) != layer.space) canvas.flip(list.view);
        if (layer.stock) draw_stock(*layer.stock);
        for (const Figure& figure : layer.figures)
            paint_figure(canvas, font_, figure, space == Space::world ? screen_top(screen) : 0);
    }
    if (space == Space::world) canvas.flip(list.view);
}

} // namespace steeple::host
