// The boxes of text that cover part of the picture.
#pragma once

#include "frontend/art/font.hpp"

#include <steeple/session.hpp>

namespace steeple::host {

inline constexpr Pixel gold = rgb(0xFFD866);
inline constexpr Pixel faint = rgb(0xA8A4BC);

void draw_panel(Canvas& canvas, Box box);
/// As in "practised, assisted". Empty for a run that can set a record.
std::string describe(const Marks& marks);
/// How a split compares with the best run's, as in "-0:01.20". Empty unless both have it and they differ.
std::string describe_gap(const Split& split);
Pixel gap_colour(const Split& split);

void draw_controls(Canvas& canvas, const Font& font);
void draw_help(Canvas& canvas, const Font& font);
void draw_splits(Canvas& canvas, const Font& font, const Session& session);
void draw_win(Canvas& canvas, const Font& font, const Session& session);

} // namespace steeple::host
