// Paints what mods have drawn.
#pragma once

#include "frontend/draw/font.hpp"

#include <steeple/presentation.hpp>

namespace steeple::host {

/// `origin` is the place of the canvas's corner. The work is bounded by the canvas, however large the figure.
/// `view` is how the canvas will be flipped afterwards.
void paint_figure(Canvas& canvas, const Font& font, const Figure& figure, Point origin, Flip view = Flip::none);

Image image_of(std::span<const Pixel> pixels, int width);

} // namespace steeple::host
