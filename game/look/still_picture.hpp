// What is painted once for a screen and kept: its backdrop, goal, tiles and water.
#pragma once

#include "look/backdrop.hpp"
#include "look/sprite.hpp"
#include "look/water.hpp"

#include <steeple/assets.hpp>
#include <steeple/world.hpp>

namespace steeple::tower {

class StillPicture {
public:
    explicit StillPicture(const Assets& assets) : assets_{assets}, props_{assets / "props.txt", {"goal"}} {}

    /// Call it before the draws of each frame. It paints again only if the screen or one of its blocks has changed.
    void update(const World& world, const ScreenLook& setting, int screen);

    void draw_backdrop(Canvas& canvas, std::int64_t clock) const { backdrop_.draw(canvas, clock); }
    void draw_terrain(Canvas& canvas, std::int64_t clock) const;
    void draw_liquid(Canvas& canvas, std::int64_t clock) const { water_.draw_front(canvas, clock); }

private:
    void paint_foreground(const World& world, const ScreenLook& setting);

    Assets assets_;
    SpriteSheet props_;
    std::optional<int> screen_;
    std::optional<TileGrid> grid_;
    Backdrop backdrop_;
    Water water_;
    /// Clear where the backdrop shows.
    Canvas foreground_;
    std::vector<Light> goal_lights_;
};

} // namespace steeple::tower
