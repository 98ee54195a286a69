// The picture of a world: backdrop, terrain, goal, hero, effects and mods' layers. It only reads the world.
#pragma once

#include "frontend/draw/font.hpp"
#include "frontend/stock/look/effects.hpp"
#include "frontend/stock/look/hero.hpp"
#include "frontend/stock/look/map_art.hpp"
#include "frontend/stock/look/props_view.hpp"
#include "frontend/stock/look/still_picture.hpp"
#include "frontend/stock/look/weather.hpp"

#include <steeple/session.hpp>

namespace steeple::host {

class Scene {
public:
    /// Throws an Error that names an asset that is missing or malformed.
    explicit Scene(const std::filesystem::path& assets);

    /// Forgets the last world, and takes the hero's pose from this one. Throws an Error if its level has a
    /// themes.txt that is malformed.
    void enter(const World& world);
    /// Drops what was in motion, after a move along the timeline.
    void settle();
    void show(const steeple_pose& pose) { look_.show(pose); }
    /// Moves the animation on by a tick, and reacts to that tick's cues.
    void tick(const World& world);

    /// `draw_hud` is called where the layer "hud" comes.
    void draw(Canvas& canvas, const World& world, const std::optional<Ghost>& ghost = {},
              const std::function<void()>& draw_hud = {});

private:
    /// The ghost, or without one the player.
    void draw_hero(Canvas& canvas, const World& world, const std::optional<Ghost>& ghost, Flip flip) const;
    void draw_stock(Canvas& canvas, const World& world, StockLayer layer, const Theme& theme);

    Themes stock_themes_;
    std::optional<Themes> level_themes_;
    SpriteSheet hero_;
    Font font_;
    StillPicture still_;
    MapArt map_art_;
    HeroLook look_;
    Effects effects_;
    PropsView props_;
    Weather weather_;
};

/// The screen that is shown, from 0: the player's.
int shown_screen(const World& world);

} // namespace steeple::host
