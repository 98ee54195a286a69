// Liquid: its body, which wavers and tints what is behind it, and its surface and bubbles, which go over the hero.
#pragma once

#include "look/tile_grid.hpp"

#include <steeple/canvas.hpp>

namespace steeple::tower {

class Water {
public:
    Water() = default;
    explicit Water(const TileGrid& grid);

    /// What keeps still, on a canvas that began clear, before the solids.
    void paint_body(Canvas& canvas) const;
    /// Bends what has been drawn behind it.
    void refract(Canvas& canvas, std::int64_t clock) const;
    void draw_front(Canvas& canvas, std::int64_t clock) const;

private:
    /// A wet tile.
    struct Drop {
        Point corner;
        Pixel colour;
        /// How many tiles it is below an open surface, up to 3.
        int depth;
        /// It is in a narrow stream with air on both sides.
        bool falls;
        /// A stream falls into it.
        bool foams;
        /// It is a slope, which is partly dry.
        bool sloped;
        /// -1 or 1 if there is air on that side alone.
        int open_side;
        bool open_below;
    };

    std::vector<Drop> drops_;
    /// Each is one tile high.
    std::vector<Box> runs_;
};

} // namespace steeple::tower
