// The picture of a world: backdrop, terrain, goal, hero and effects. It only reads the world.
#pragma once

#include "frontend/scene/effects.hpp"
#include "frontend/scene/hero.hpp"

#include <steeple/session.hpp>

namespace steeple::host {

class Scene {
public:
    /// Throws an Error that names an asset that is missing or malformed.
    explicit Scene(const std::filesystem::path& assets);

    /// Forgets the last world, and takes the hero's pose from this one.
    void enter(const World& world);
    /// Drops what was in motion, after a move along the timeline.
    void settle();
    void show(const steeple_pose& pose) { look_.show(pose); }
    /// Moves the animation on by a tick, and reacts to that tick's cues.
    void tick(const World& world);

    void draw(Canvas& canvas, const World& world, const std::optional<Ghost>& ghost = {});

private:
    /// The backdrop, terrain and goal of a screen, which are painted once for each visit.
    const Canvas& still(const World& world, int screen);
    void paint_goal(const Terrain& terrain, const Goal& goal);

    std::vector<Theme> themes_;
    SpriteSheet hero_;
    SpriteSheet props_;
    HeroLook look_;
    Effects effects_;
    Canvas still_;
    std::optional<int> still_screen_;
};

/// The screen that is shown, from 0: the player's.
int shown_screen(const World& world);

} // namespace steeple::host
