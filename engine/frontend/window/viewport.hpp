// Where the picture goes in the window.
#pragma once

#include <steeple/canvas.hpp>

namespace steeple::host {

enum class Scaling {
    /// By a whole number, unless that wastes much of the room.
    automatic,
    whole,
    fit,
};

struct Viewport {
    Point corner;
    float scale = 1;

    /// As large as fits, in the middle. It is cut off in a room that is too small.
    static constexpr Viewport fit(Point room, Point picture = {screen_width, screen_height},
                                  Scaling scaling = Scaling::whole) {
        const auto ratio = [](int a, int b) { return static_cast<float>(a) / static_cast<float>(b); };
        const float most = std::max(std::min(ratio(room.x, picture.x), ratio(room.y, picture.y)), 1.0F);
        const auto whole = static_cast<float>(static_cast<int>(most));
        Viewport fitted{
            {}, scaling == Scaling::fit || (scaling == Scaling::automatic && whole < 0.85F * most) ? most : whole};
        fitted.corner = {(room.x - fitted.size_of(picture).x) / 2, (room.y - fitted.size_of(picture).y) / 2};
        return fitted;
    }

    [[nodiscard]] constexpr Point size_of(Point picture) const {
        return {to_pixel(static_cast<float>(picture.x) * scale + 0.01F),
                to_pixel(static_cast<float>(picture.y) * scale + 0.01F)};
    }

    /// Where a point of the window is in the picture.
    [[nodiscard]] constexpr Point to_picture(Point point) const {
        return {to_pixel(static_cast<float>(point.x - corner.x) / scale),
                to_pixel(static_cast<float>(point.y - corner.y) / scale)};
    }
};

/// How many times a game's view is enlarged in its picture, which has room for the menus.
constexpr int zoom_of(Point view) {
    return std::max((screen_width - 1) / std::max(view.x, 1), (screen_height - 1) / std::max(view.y, 1)) + 1;
}
constexpr Point picture_size(Point view) { return {view.x * zoom_of(view), view.y * zoom_of(view)}; }

} // namespace steeple::host
