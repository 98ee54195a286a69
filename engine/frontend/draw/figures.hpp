// Paints what mods have drawn.
#pragma once

#include "frontend/draw/font.hpp"

#include <steeple/presentation.hpp>

namespace steeple::host {

/// `top` is the figure's y at the canvas's first row. The work is bounded by the screen, however large the figure.
void paint_figure(Canvas& canvas, const Font& font, const Figure& figure, int top);

/// Calls `run(y, left, right)` for each stretch of a row, from `first_row` to before `end_row`, whose pixels have their
/// middles inside a polygon by the even-odd rule. `right` is past the end.
void scan_polygon(std::span<const Vec2> corners, int first_row, int end_row,
                  const std::function<void(int, int, int)>& run);

} // namespace steeple::host
