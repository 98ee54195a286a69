// Sprite sheets with named animations, for a layer to draw.
#pragma once

#include <steeple/drawing.hpp>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace steeple {

/// Frames that lie side by side, from the left of one row of a sheet.
struct Animation {
    std::string name;
    std::int32_t row = 0;
    std::int32_t frames = 1;
    /// For each frame.
    std::int32_t ticks = 6;
    /// Otherwise it stays at its last frame.
    bool loops = true;
};

/// A PNG of equal cells. Each frame faces right, and stands on the middle of its bottom edge.
struct AnimatedSprite {
    /// As for `Frame::sprite`.
    std::string image;
    std::int32_t width = 0, height = 0;
    std::vector<Animation> animations = {};

    /// The cell that shows `ticks` into an animation. Throws if there is none of that name.
    [[nodiscard]] Box cell(const std::string& animation, std::int64_t ticks) const {
        const auto it = std::ranges::find(animations, animation, &Animation::name);
        if (it == animations.end())
            throw Error{"'" + image + "' has no animation '" + animation + "'. Add it to its list."};
        const std::int64_t step = std::max<std::int64_t>(ticks, 0) / std::max(it->ticks, 1),
                           count = std::max(it->frames, 1);
        return {static_cast<std::int32_t>(it->loops ? step % count : std::min(step, count - 1)) * width,
                it->row * height, width, height};
    }

    void draw(const Frame& frame, const std::string& animation, std::int64_t ticks, Vec2 feet,
              Flip flip = Flip::none) const {
        const Vec2 corner{std::floor(feet.x - static_cast<float>(width) / 2),
                          std::floor(feet.y) - static_cast<float>(height)};
        frame.sprite(corner, image, {.part = cell(animation, ticks), .flip = flip});
    }
};

} // namespace steeple
