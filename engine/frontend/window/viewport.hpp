// Where the picture goes in the window.
#pragma once

#include "frontend/draw/canvas.hpp"

namespace steeple::host {

struct Viewport {
    Point corner;
    int scale = 1;

    /// The largest whole multiple of the picture that fits, in the middle. It is cut off in a room that is too small.
    static constexpr Viewport fit(Point room) {
        const int scale = std::max(std::min(room.x / screen_width, room.y / screen_height), 1);
        return {{(room.x - scale * screen_width) / 2, (room.y - scale * screen_height) / 2}, scale};
    }
    /// Where a point of the window is in the picture.
    [[nodiscard]] constexpr Point to_picture(Point point) const {
        return {(point.x - corner.x) / scale, (point.y - corner.y) / scale};
    }
};

} // namespace steeple::host
