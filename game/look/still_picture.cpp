#include "look/still_picture.hpp"

#include "look/terrain_decoration.hpp"
#include "look/terrain_painter.hpp"

namespace steeple::tower {
namespace {

/// A world that has an entity of this name draws its own goal.
constexpr auto goal_keeper = "ending";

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

void StillPicture::paint_foreground(const World& world, const ScreenLook& setting) {
    grid_.emplace(world, *screen_, assets_);
    water_ = Water{*grid_};
    foreground_.clear();
    paint_dressing(foreground_, *grid_, setting);
    goal_lights_.clear();
    for (const Goal& goal : world.level()->goals) {
        if (goal.screen != *screen_) continue;
        const Box box = goal.box;
        const Point feet = footing_in(world.terrain(), goal).value_or(Point{box.x + box.width / 2, box.y + box.height});
        goal_lights_.push_back({{feet.x, feet.y - 22}, 60, rgb(0xFFE8A0)});
        if (!world.local().entities().find(goal_keeper)) props_["goal"].draw(foreground_, feet);
    }
    water_.paint_body(foreground_);
    paint_terrain(foreground_, *grid_, setting.theme);
    for (const Light& light : backdrop_.lights()) shine(foreground_, light, 0);
}

void StillPicture::update(const World& world, const ScreenLook& setting, int screen) {
    const bool is_new = std::exchange(screen_, screen) != screen;
    if (is_new) backdrop_.prepare(setting);
    if (is_new || grid_->is_stale(world)) paint_foreground(world, setting);
}

void StillPicture::draw_terrain(Canvas& canvas, std::int64_t clock) const {
    for (const Light& light : goal_lights_) shine(canvas, light, clock);
    water_.refract(canvas, clock);
    canvas.overlay(foreground_);
}

} // namespace steeple::tower
