#include "frontend/scene/scene.hpp"

#include "frontend/scene/backdrop.hpp"
#include "frontend/scene/terrain_painter.hpp"

namespace steeple::host {
namespace {

Point feet_of(Box box) { return {box.x + box.width / 2, box.y + box.height}; }

/// The place nearest the middle of a goal where the player could stand, in its screen's pixels.
std::optional<Point> footing_in(const Terrain& terrain, const Goal& goal) {
    const Box box = goal.box;
    const int middle = std::clamp(box.x + box.width / 2, 0, screen_width);
    const auto solid = [&](int x, int row) {
        return has(terrain.tile(x / tile_size, row - goal.screen * screen_rows), trait::solid);
    };
    // The goal holds the middle of the hitbox, so the floor may be up to two tiles below it.
    const int last_row = std::min((box.y + box.height) / tile_size + 1, screen_rows);
    for (int away = 0; away < std::min(box.width / 2 + 1, screen_width); away += tile_size)
        for (const int x : {middle - away, middle + away})
            for (int row = std::max(box.y / tile_size, 0) + 2; row <= last_row; ++row)
                if (solid(x, row) && !solid(x, row - 1)) return Point{x, row * tile_size};
    return {};
}

} // namespace

int shown_screen(const World& world) {
    return std::clamp(world.player()->body().screen, 0, world.terrain().level().screen_count - 1);
}

Scene::Scene(const std::filesystem::path& assets)
    : themes_{load_themes(assets / "themes.txt")}, hero_{load_hero(assets / "hero.txt")}, props_{assets / "props.txt",
                                                                                                 {"goal"}} {}

void Scene::enter(const World& world) {
    if (!world.player()) throw Error{"this world has no player to show. Make it from a level."};
    still_screen_.reset();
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
        if (cue.subject == player.handle()) effects_.react(cue, feet_of(hitbox(player->body())));
}

void Scene::paint_goal(const Terrain& terrain, const Goal& goal) {
    const Point feet = footing_in(terrain, goal).value_or(feet_of(goal.box));
    for (const int radius : {56, 42, 28, 16}) still_.disc({feet.x, feet.y - 22}, radius, rgb(0xFFE8A0), 0.09F);
    props_["goal"].draw(still_, feet);
}

const Canvas& Scene::still(const World& world, int screen) {
    if (still_screen_ == screen) return still_;
    const Theme& theme = theme_of(themes_, *world.level(), screen);
    paint_backdrop(still_, theme, screen);
    for (const Goal& goal : world.level()->goals)
        if (goal.screen == screen) paint_goal(world.terrain(), goal);
    paint_terrain(still_, world.terrain(), theme, screen);
    still_screen_ = screen;
    return still_;
}

void Scene::draw(Canvas& canvas, const World& world, const std::optional<Ghost>& ghost) {
    const int screen = shown_screen(world);
    const auto draw_hero = [&](Box box, const HeroLook& look, std::optional<Pixel> ghostly) {
        box.y -= screen_top(screen);
        SpriteStyle style = look.style();
        style.ghostly = ghostly;
        hero_[look.frame(box.x, world.clock())].draw(canvas, feet_of(box), style);
    };
    canvas = still(world, screen);
    const Box box = hitbox(world.player()->body());
    if (ghost) {
        HeroLook look;
        look.show({static_cast<std::uint8_t>(ghost->pose), ghost->facing_right});
        look.settle();
        draw_hero({to_pixel(ghost->position.x), to_pixel(ghost->position.y), box.width, box.height}, look,
                  rgb(0xB8E8FF));
    }
    draw_hero(box, look_, {});
    paint_liquid(canvas, world.terrain(), screen, world.clock());
    effects_.draw_particles(canvas, screen);
    effects_.draw_motes(canvas, theme_of(themes_, *world.level(), screen), world.terrain().level().screens[screen],
                        wind_on(world, screen));
}

} // namespace steeple::host
