#include "frontend/menus/layout.hpp"

namespace steeple::host {
namespace {

constexpr int room_top = 8;
constexpr int text_line_limit = 14;
constexpr int least_aside_rows = 10;

} // namespace

PageLayout::PageLayout(const Page& page, const MenuSpace& space) {
    const Font& font = space.font;
    const int room_height = space.size.y - 34; // clear of the hints along the bottom
    const int count = static_cast<int>(page.rows.size());
    if (page.look == PageStyle::title) {

        rows_shown = std::min(count, 10);
        list = {space.title_x - 65, 164 + (space.size.y - screen_height) / 2, 130, rows_shown * row_height};
        help = {space.title_x - 137, list.y + list.height + 12, 274, page.help_lines * Font::line_height};
        return;
    }
    const int inner_width = page.width - 2 * margin;
    if (!page.text.empty()) text = font.wrap(page.text, inner_width, text_line_limit);
    const int emblem_height = page.look == PageStyle::finale ? 38 : 0;
    const int head = emblem_height + 42;
    const int text_height = text.empty() ? 0 : static_cast<int>(text.size()) * Font::spacing(text) + 6;
    const int help_height = page.help_lines == 0 ? 0 : page.help_lines * Font::line_height + 10;
    const int around = head + text_height + help_height + 10;

    rows_shown = std::min(count, (room_height - around) / row_height);
    const int list_height = std::max(rows_shown, page.aside > 0 ? least_aside_rows : 0) * row_height;
    panel = {(space.size.x - page.width) / 2, room_top + (room_height - around - list_height) / 2, page.width,
             around + list_height};
    title_y = panel.y + emblem_height + 12;
    text_y = panel.y + head + 1;
    list = {panel.x + 8, panel.y + head + text_height, page.width - 16 - (page.aside > 0 ? page.aside + 12 : 0),
            list_height};
    aside = {panel.x + page.width - margin - page.aside, list.y + 1, page.aside, list_height - 2};
    help = {panel.x + margin, list.y + list_height + 11, inner_width, page.help_lines * Font::line_height};
}

std::vector<Box> cell_boxes(const Row& row, Box row_box, const Font& font) {
    std::vector<Box> cells;
    constexpr int gap = 4;
    int total = 0;
    for (const std::string& key : row.keys) total += key_width(font, key) + gap;
    // They line up in a column, unless there are too many.
    int x = row_box.x + std::min(row_box.width * 2 / 5, row_box.width - 4 - total);
    for (const std::string& key : row.keys) {
        cells.push_back({x, row_box.y, key_width(font, key), row_box.height});
        x += cells.back().width + gap;
    }
    return cells;
}

} // namespace steeple::host
