// A map's own pictures of the screen that is shown.
#pragma once

#include "frontend/draw/canvas.hpp"

#include <steeple/level.hpp>
#include <steeple/presentation.hpp>

namespace steeple::host {

/// Throws an Error if the level has themes of its own, and they are malformed. For a LevelWatcher.
void require_sound_themes(const Level& level);

/// A picture that cannot be read counts as absent; `steeple check` says why.
class MapArt {
public:
    /// Has the files read again, as after a change of level.
    void forget() { screen_.reset(); }
    /// Call it before the draws of each frame.
    void update(const Level& level, int screen);

    /// Whether the art stands in for the theme's backdrop, and for the painted tiles, goal and water.
    [[nodiscard]] bool has_backdrop() const { return background_ || midground_; }
    [[nodiscard]] bool has_terrain() const { return midground_.has_value(); }

    /// Covers the canvas, with black where there is no picture.
    void draw_backdrop(Canvas& canvas) const { canvas = backdrop_; }
    /// These two draw nothing if there is no such picture.
    void draw_terrain(Canvas& canvas) const;
    void draw_foreground(Canvas& canvas) const;

private:
    std::optional<int> screen_;
    std::optional<Image> background_;
    std::optional<Image> midground_;
    std::optional<Image> foreground_;
    Canvas backdrop_;
};

} // namespace steeple::host
