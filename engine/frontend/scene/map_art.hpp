// A map's own pictures of the screen that is shown.
#pragma once

#include <steeple/canvas.hpp>
#include <steeple/level.hpp>
#include <steeple/presentation.hpp>

namespace steeple::host {

/// A part of an image, at one pixel to a pixel.
void draw_over(Canvas& canvas, const Image& image, Point corner, Box part, float opacity = 1, bool is_mirrored = false);

/// A picture that cannot be read counts as absent; `steeple check` says why.
class MapArt {
public:
    /// Has the files read again, as after a change of level.
    void forget() { screen_.reset(); }
    /// Call it before the draws of each frame.
    void update(const Level& level, int screen);

    /// Whether the art stands in for the look's backdrop, and for the painted tiles, goal and water.
    [[nodiscard]] bool has_backdrop() const { return background_ || midground_; }
    [[nodiscard]] bool has_terrain() const { return midground_.has_value(); }

    /// The picture that belongs to a stock layer, if there is one. `corner` is the screen's on the canvas.
    void draw(Canvas& canvas, StockLayer layer, Point corner) const;

private:
    std::optional<int> screen_;
    std::optional<Image> background_;
    std::optional<Image> midground_;
    std::optional<Image> foreground_;
};

} // namespace steeple::host
