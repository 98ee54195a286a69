// Draws a page.
#pragma once

#include "frontend/menus/layout.hpp"
#include "frontend/stock/look/menu_ornaments.hpp"

namespace steeple::host {

class MenuPainter {
public:
    /// The top of the strip of hints.
    static constexpr int floor = screen_height - 20;

    /// Throws an Error that names an asset that is missing or malformed.
    MenuPainter(const Font& font, const std::filesystem::path& assets);

    /// Over whatever the canvas holds. `frame` counts up, and moves what moves.
    void draw(Canvas& canvas, const Page& page, const Cursor& cursor, int frame) const;
    void draw_hints(Canvas& canvas, std::span<const Hint> hints) const;

private:
    void draw_head(Canvas& canvas, const Page& page, const Layout& layout, int frame) const;
    /// `cell` is absent unless the row is chosen.
    void draw_row(Canvas& canvas, const Row& row, Box box, Look look, std::optional<int> cell, int frame) const;
    /// Gives the left edge of what it drew.
    int draw_value(Canvas& canvas, const Row& row, Box box, std::optional<int> cell) const;
    void draw_help(Canvas& canvas, const Page& page, const Layout& layout, const std::string& help) const;

    const Font& font_;
    MenuOrnaments logo_, bell_, pointer_;
};

} // namespace steeple::host
