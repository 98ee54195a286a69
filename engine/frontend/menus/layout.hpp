// Where the parts of a page go, for drawing it and for the mouse.
#pragma once

#include "frontend/menus/page.hpp"

namespace steeple::host {

/// What pages are laid out in.
struct MenuSpace {
    const Font& font;
    Point size{screen_width, screen_height};
    /// The middle of the title screen's words.
    int title_x = size.x / 2;
};

struct PageLayout {
    static constexpr int row_height = 15;
    /// Between the panel's edge and its text, and between a row's edge and its label.
    static constexpr int margin = 14, indent = 14;

    PageLayout(const Page& page, const MenuSpace& space);

    Box panel{};
    /// The top of the title and of the paragraph.
    int title_y = 0, text_y = 0;
    std::vector<std::string> text;
    Box list{}, aside{}, help{};
    int rows_shown = 0;

    /// Of the row that is shown in a place, from 0.
    [[nodiscard]] Box row_box(int place) const { return {list.x, list.y + place * row_height, list.width, row_height}; }
};

/// Those of a row's keys.
std::vector<Box> cell_boxes(const Row& row, Box row_box, const Font& font);
/// The width of the part of a row that is changed by steps, with an arrow at each end.
inline constexpr int stepper_width = 116;

} // namespace steeple::host
