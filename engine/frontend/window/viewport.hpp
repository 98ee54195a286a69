// Where the picture goes in the window.
#pragma once

#include <steeple/canvas.hpp>

namespace steeple::host {

struct Viewport {
    Point corner;
    int scale = 1;

    /// The largest whole multiple of the picture that fits, in the middle. It is cut off in a room that is too small.
    static constexpr Viewport fit(Point room, Point picture = {screen_width, screen_height}) {
        const int scale = std::max(std::min(room.x / picture.x, room.y / picture.y), 1);
        return {{(room.x - scale * picture.x) / 2, (room.y - scale * picture.y) / 2}, scale};
    }
    /// Where a point of the window is in the picture.
    [[nodiscard]] constexpr Point to_picture(Point point) const {
        return {(point.x - corner.x) / scale, (point.y - corner.y) / scale};
    }
};

/// How many times a game's view is enlarged in its picture, which has room for the menus.
constexpr int zoom_of(Point view) {
    return std::max((screen_width - 1) / std::max(view.x, 1), (screen_height - 1) / std::max(view.y, 1)) + 1;
}
constexpr Point picture_size(Point view) { return {view.x * zoom_of(view), view.y * zoom_of(view)}; }

} // namespace steeple::host
