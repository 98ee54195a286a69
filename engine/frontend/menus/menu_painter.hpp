// Draws a page.
#pragma once

#include "frontend/menus/layout.hpp"
#include "frontend/scene/scene.hpp"

namespace steeple::host {

class MenuPainter {
public:
    /// It keeps references to both.
    MenuPainter(const MenuSpace& space, const Scene& scene) : space_{space}, scene_{scene} {}

    /// The top of the strip of hints.
    [[nodiscard]] int floor() const { return space_.size.y - 20; }

    /// Over whatever the canvas holds. `frame` counts up, and moves what moves.
    void draw(Canvas& canvas, const Page& page, const Cursor& cursor, int frame) const;
    void draw_hints(Canvas& canvas, std::span<const Hint> hints) const;

private:
    void draw_head(Canvas& canvas, const Page& page, const PageLayout& layout, int frame) const;
    /// `cell` is absent unless the row is chosen.
    void draw_row(Canvas& canvas, const Row& row, Box box, PageStyle look, std::optional<int> cell, int frame) const;
    /// Gives the left edge of what it drew.
    int draw_value(Canvas& canvas, const Row& row, Box box, std::optional<int> cell) const;
    void draw_help(Canvas& canvas, const Page& page, const PageLayout& layout, const std::string& help) const;

    const MenuSpace& space_;
    const Scene& scene_;
    const Font& font_ = space_.font;
};

} // namespace steeple::host
