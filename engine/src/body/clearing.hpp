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

/// At first it holds nothing.
class Clearing {
public:
    static constexpr Clearing everywhere() {
        Clearing all;
        all.left_ = all.top_ = INT32_MIN;
        all.right_ = all.bottom_ = INT32_MAX;
        return all;
    }

    [[nodiscard]] bool holds(Box box) const {
        return box.x >= left_ && box.y >= top_ && std::int64_t{box.x} + box.width <= right_ &&
               std::int64_t{box.y} + box.height <= bottom_;
    }

    /// Draws in the side that leaves `kept` the most room. If `kept` overlaps the obstacle, it is no longer held.
    void exclude(Box obstacle, Box kept) {
        const std::int64_t right = std::int64_t{obstacle.x} + obstacle.width;
        const std::int64_t bottom = std::int64_t{obstacle.y} + obstacle.height;
        if (obstacle.x >= right_ || obstacle.y >= bottom_ || right <= left_ || bottom <= top_) return;
        const std::int64_t to_left = kept.x - right;
        const std::int64_t to_right = std::int64_t{obstacle.x} - kept.x - kept.width;
        const std::int64_t above = kept.y - bottom;
        const std::int64_t below = std::int64_t{obstacle.y} - kept.y - kept.height;
        const std::int64_t widest = std::max(std::max(to_left, to_right), std::max(above, below));
        if (widest == above)
            top_ = bottom;
        else if (widest == below)
            bottom_ = obstacle.y;
        else if (widest == to_left)
            left_ = right;
        else
            right_ = obstacle.x;
    }

private:
    std::int64_t left_ = INT64_MAX;
    std::int64_t top_ = INT64_MAX;
    std::int64_t right_ = INT64_MIN;
    std::int64_t bottom_ = INT64_MIN;
};

} // namespace steeple::host
