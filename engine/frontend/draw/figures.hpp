// Paints what mods have drawn.
#pragma once

#include "frontend/draw/font.hpp"

#include <steeple/presentation.hpp>

namespace steeple::host {

/// `origin` is the place of the canvas's corner. The work is bounded by the canvas, however large the figure.
void paint_figure(Canvas& canvas, const Font& font, const Figure& figure, Point origin);

Image image_of(std::span<const Pixel> pixels, int width);

} // namespace steeple::host
