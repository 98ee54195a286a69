// What keeps still on a screen: its backdrop, goal and tiles. It is painted again only when one of them changes.
#pragma once

#include "frontend/scene/theme.hpp"

#include "frontend/art/sprite.hpp"

#include <steeple/world.hpp>

namespace steeple::host {

class StillPicture {
public:
    explicit StillPicture(const std::filesystem::path& props) : props_{props, {"goal"}} {}

    void forget() { screen_.reset(); }
    /// Call it before the draws of each frame.
    void update(const World& world, const Theme& theme, int screen);

    void draw_backdrop(Canvas& canvas) const { canvas = backdrop_; }
    /// The quick way to draw the backdrop and the terrain, when nothing comes between them.
    void draw_both(Canvas& canvas) const { canvas = both_; }
    void draw_terrain(Canvas& canvas, const World& world, const Theme& theme);

private:
    void paint_foreground(Canvas& canvas, const World& world, const Theme& theme) const;

    SpriteSheet props_;
    std::optional<int> screen_;
    /// Whether each block on the screen is switched on.
    std::map<std::string, bool> blocks_;
    Canvas backdrop_;
    Canvas both_;
    /// The terrain over black and over white, whose difference is how much shows through it.
    std::optional<std::array<Canvas, 2>> matte_;
};

} // namespace steeple::host
