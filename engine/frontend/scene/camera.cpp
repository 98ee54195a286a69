#include "frontend/scene/camera.hpp"
#include "level/dressing.hpp"

#include <steeple/player.hpp>

#include <cmath>
#include <utility>

namespace steeple::host {
namespace {

Vec2 camera_target(const World& world) {
    if (const auto steered = detail::find<steeple::Entity>(world.local().c_world(), {}, false, Name{"camera"}.id))
        return steered->world_transform().position;
    const Box box = hitbox(world.player()->body());
    return {static_cast<float>(box.x + (box.width >> 1)), static_cast<float>(box.y + (box.height >> 1))};
}

} // namespace

int shown_screen(const World& world) {
    const steeple_level& level = world.terrain().level();
    const int screen = std::clamp(world.player()->body().screen, 0, level.screen_count - 1);
    // A published map has nothing to see above an ending.
    if (world.level()->dressing && level.screens[screen].traits == 0)
        for (const Ending& ending : world.level()->dressing->endings)
            if (ending.goal.screen == screen - 1) return screen - 1;
    return screen;
}

void Camera::settle(const World& world) {
    last_target_ = camera_target(world);
    lag_ = {};
}

void Camera::tick(const World& world) {
    constexpr float kept = 0.9F;
    const Vec2 target = camera_target(world);
    const Vec2 lag = (lag_ + target - std::exchange(last_target_, target)) * kept;
    const Vec2 most{static_cast<float>(size_.x) / 3, static_cast<float>(size_.y) / 3};
    lag_ = {std::clamp(lag.x, -most.x, most.x), std::clamp(lag.y, -most.y, most.y)};
}

Box Camera::view(const World& world) const {
    const steeple_level& level = world.terrain().level();
    const Vec2 target = camera_target(world);
    const auto edge = [](float middle, float lag, int size, int start, int length) {
        if (size >= length) return start - (size - length) / 2;
        return std::clamp(to_pixel(middle) - to_pixel(lag) - size / 2, start, start + length - size);
    };
    return {edge(target.x, lag_.x, size_.x, 0, level.width),
            edge(target.y, lag_.y, size_.y, -shown_screen(world) * screen_height, level.height), size_.x, size_.y};
}

} // namespace steeple::host
