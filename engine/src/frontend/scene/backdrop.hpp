// What is behind the terrain: a banded sky and layers of flat scenery, none of which has a bright edge.
#pragma once

#include "frontend/scene/theme.hpp"

namespace steeple::host {

/// What a layer of scenery is painted with.
struct Backdrop {
    Canvas& canvas;
    const Theme& theme;
    /// Varies the shapes from one screen to the next.
    int screen;

    /// The colour of scenery, from 0 at the horizon to 1 just behind the terrain.
    [[nodiscard]] Pixel depth(float nearness) const { return mix(theme.sky[3], theme.haze, nearness); }
    /// A number from `low` to `high` that is fixed for this screen.
    [[nodiscard]] int vary(int low, int high, int seed) const;

    /// A triangle with its point at `tip`.
    void gable(Point tip, int half_width, int height, Pixel colour) const;
    /// A box whose top is a pointed arch.
    void arch(Box box, Pixel colour, float opacity = 1) const;
    /// Stepped rings of the theme's glow.
    void halo(Point centre, int radius) const;
};

struct Layer {
    using Paint = void (*)(const Backdrop&);
    std::string_view name;
    Paint paint;
};

std::span<const Layer> outdoor_layers();
std::span<const Layer> indoor_layers();

void paint_backdrop(Canvas& canvas, const Theme& theme, int screen);

} // namespace steeple::host
