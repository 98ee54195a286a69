// How an area looks. assets/themes.txt explains the members.
#pragma once

#include "frontend/art/canvas.hpp"

#include <steeple/level.hpp>

#include <array>

namespace steeple::host {

struct Backdrop;

/// The look of something solid.
struct Material {
    std::array<Pixel, 5> shades;
    std::array<Pixel, 2> top;
    /// The size of a block of its masonry.
    Point block;
};

struct Theme {
    std::string name;
    std::array<Pixel, 5> sky;
    Pixel haze;
    Pixel glow;
    Material stone;
    std::vector<void (*)(const Backdrop&)> scenery;
};

/// Gives at least one. Throws an Error that names the file and line.
std::vector<Theme> load_themes(const std::filesystem::path& path);

/// The area that holds a screen, or null.
const Area* area_of(const Level& level, int screen);

/// The theme named as the screen's area is; otherwise the areas, or every three screens, take the themes in turn.
const Theme& theme_of(const std::vector<Theme>& themes, const Level& level, int screen);

} // namespace steeple::host
