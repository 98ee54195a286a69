// A rectangle that is known to be free, which spares looking at each obstacle while a body stays within it.
#pragma once

#include <steeple/terrain.hpp>

namespace steeple::host {

/// Sums are in 64 bits, since a mod may ask about any box.
constexpr bool overlap(Box a, Box b) {
    return a.x < std::int64_t{b.x} + b.width && b.x < std::int64_t{a.x} + a.width &&
           a.y < std::int64_t{b.y} + b.height && b.y < std::int64_t{a.y} + a.height;
}

constexpr Box grown(Box box, int by) { return {box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by}; }
constexpr Box shifted(Box box, int right, int down) { return {box.x + right, box.y + down, box.width, box.height}; }

/// The places of a box's top-left corner at which it overlaps no obstacle. At first there are none.
class Clearing {
public:
    /// `obstacles` is a range, and `box_of` gives the Box of each element. Empty if `box` overlaps one.
    template <class Range, class BoxOf>
    static Clearing around(Box box, const Range& obstacles, const BoxOf& box_of) {
        // How far it can go each way. For each obstacle that it could reach, the widest gap sets a limit.
        constexpr std::int64_t far = 1 << 26;
        std::int64_t left = far, right = far, up = far, down = far;
        for (const auto& element : obstacles) {
            const Box obstacle = box_of(element);
            const std::int64_t above = std::int64_t{box.y} - obstacle.y - obstacle.height;
            const std::int64_t below = std::int64_t{obstacle.y} - box.y - box.height;
            if (above >= up || below >= down) continue;
            const std::int64_t to_left = std::int64_t{box.x} - obstacle.x - obstacle.width;
            const std::int64_t to_right = std::int64_t{obstacle.x} - box.x - box.width;
            if (to_left >= left || to_right >= right) continue;
            const std::int64_t widest = std::max(std::max(to_left, to_right), std::max(above, below));
            if (widest < 0) return {};
            (widest == above ? up : widest == below ? down : widest == to_left ? left : right) = widest;
        }
        Clearing found;
        found.left_ = static_cast<std::uint32_t>(box.x - left);
        found.top_ = static_cast<std::uint32_t>(box.y - up);
        found.width_ = static_cast<std::uint32_t>(left + right + 1);
        found.height_ = static_cast<std::uint32_t>(up + down + 1);
        return found;
    }

    [[nodiscard]] bool holds(std::int32_t x, std::int32_t y) const {
        return static_cast<std::uint32_t>(x) - left_ < width_ && static_cast<std::uint32_t>(y) - top_ < height_;
    }

    /// Those of some places that it holds. They must have one in common.
    [[nodiscard]] Box part_of(Box places) const {
        const int left = std::max(places.x, static_cast<int>(left_)), top = std::max(places.y, static_cast<int>(top_));
        return {left, top, std::min(places.x + places.width, static_cast<int>(left_ + width_)) - left,
                std::min(places.y + places.height, static_cast<int>(top_ + height_)) - top};
    }

private:
    std::uint32_t left_ = 0;
    std::uint32_t top_ = 0;
    std::uint32_t width_ = 0;
    std::uint32_t height_ = 0;
};

} // namespace steeple::host
