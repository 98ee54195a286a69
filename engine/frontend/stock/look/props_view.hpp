// Runs the scenery of the screen that is shown, and draws it and the solid props. It only reads the world.
#pragma once

#include "frontend/draw/canvas.hpp"

#include <map>
#include <memory>

namespace steeple::host {

namespace physics {
class ScreenScenery;
}

/// Screens count from 0.
class PropsView {
public:
    PropsView();
    PropsView(PropsView&& other) noexcept;
    PropsView& operator=(PropsView&& other) noexcept;
    ~PropsView();

    /// Forgets the last world.
    void enter();
    void tick(const WorldView& world, int screen);
    /// In front of the terrain, and behind the hero.
    void draw(Canvas& canvas, const WorldView& world, int screen);

private:
    physics::ScreenScenery& scenery_of(const WorldView& world, int screen);

    /// Those of the screens nearby are kept, so that debris stays where it was kicked.
    std::map<int, std::unique_ptr<physics::ScreenScenery>> screens_;
};

} // namespace steeple::host
