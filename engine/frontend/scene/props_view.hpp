// Runs the scenery of the screen that is shown, and draws it and the solid props. It only reads the world.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include <steeple/canvas.hpp>

namespace steeple::host {

namespace physics {
class ScreenScenery;
}

/// A view is in world pixels.
class PropsView {
public:
    PropsView();
    PropsView(PropsView&& other) noexcept;
    PropsView& operator=(PropsView&& other) noexcept;
    ~PropsView();

    /// Forgets the last world.
    void enter();
    void tick(const WorldView& world, Box view);
    /// In front of the terrain, and behind the hero.
    void draw(Canvas& canvas, const WorldView& world, Box view);

private:
    /// That of each screen in view. A free level is cut into bands as tall as screens.
    std::vector<physics::ScreenScenery*> scenery_in(const WorldView& world, Box view);

    /// Those of the screens nearby are kept, so that debris stays where it was kicked.
    std::map<int, std::unique_ptr<physics::ScreenScenery>> screens_;
};

} // namespace steeple::host
