// Which part of the world is shown. It is no part of the world's state.
#pragma once

#include <steeple/canvas.hpp>
#include <steeple/world.hpp>

namespace steeple::host {

/// The screen that is shown, from 0: the player's.
int shown_screen(const World& world);

/// Follows the entity named "camera" if there is one, and otherwise the player, within the screen that is shown.
class Camera {
public:
    explicit Camera(Point size) : size_{size} {}

    /// Catches up at once.
    void settle(const World& world);
    void tick(const World& world);
    /// In world pixels. A screen that is smaller than it is in its middle.
    [[nodiscard]] Box view(const World& world) const;

private:
    Point size_;
    Vec2 last_target_{};
    /// How far it is behind. Easing this, and not its place, keeps a hero at a steady speed on one pixel.
    Vec2 lag_{};
};

} // namespace steeple::host
