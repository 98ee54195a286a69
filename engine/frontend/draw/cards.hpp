// The colours, boxes and pictures of keys that the HUD and the menus are made of.
#pragma once

#include "frontend/draw/font.hpp"

#include <span>

namespace steeple::host {

inline constexpr Pixel parchment = TextStyle{}.colour;
inline constexpr Pixel gold = rgb(0xFFD866);
inline constexpr Pixel old_gold = rgb(0xA87838);
inline constexpr Pixel faint = rgb(0xA8A4BC);
inline constexpr Pixel slate = rgb(0x4C4468);
inline constexpr Pixel night = rgb(0x100C1C);
inline constexpr Pixel good = rgb(0x9CE890);
inline constexpr Pixel bad = rgb(0xFF9C84);

void draw_panel(Canvas& canvas, Box box, Pixel edge = slate);

int key_width(const Font& font, std::string_view label);
/// `at` is where the text beside it would be drawn.
void draw_key(Canvas& canvas, const Font& font, Point at, std::string_view label, bool lit = false);

/// Some keys, and what they do.
struct Hint {
    std::vector<std::string> keys;
    std::string text;
    Pixel colour = faint;
};

int hints_width(const Font& font, std::span<const Hint> hints);
/// In a line, centred on `at`.
void draw_hints(Canvas& canvas, const Font& font, Point at, std::span<const Hint> hints);

} // namespace steeple::host
