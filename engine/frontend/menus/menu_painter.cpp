#include "frontend/menus/menu_painter.hpp"

#include <cmath>

namespace steeple::host {
namespace {

/// From the top of a row to the top of its text.
constexpr int text_drop = 4;
constexpr Pixel well = rgb(0x2C2644);

void draw_diamond(Canvas& canvas, Point centre, int radius, Pixel colour) {
    for (int y = -radius; y <= radius; ++y) {
        const int reach = radius - std::abs(y);
        canvas.fill({centre.x - reach, centre.y + y, 2 * reach + 1, 1}, colour);
    }
}

/// A line that fades towards both ends, with a jewel in the middle.
void draw_rule(Canvas& canvas, Point centre, int reach) {
    for (int x = 6; x < reach; ++x)
        for (const int side : {-1, 1})
            canvas.plot(centre.x + side * x, centre.y, old_gold,
                        std::min(2.5F * static_cast<float>(reach - x) / static_cast<float>(reach), 1.0F));
    draw_diamond(canvas, centre, 2, gold);
}

void draw_highlight(Canvas& canvas, Box box) {
    constexpr int fade = 24;
    canvas.for_each_pixel({box.x, box.y + 1, box.width, box.height - 1}, [&](int x, int /*y*/, Pixel& pixel) {
        const int inside = std::min({x - box.x, box.x + box.width - 1 - x, fade}) / 6 + 1;
        pixel = mix(pixel, rgb(0x584880), 0.12F * static_cast<float>(inside));
    });
}

void draw_switch(Canvas& canvas, Point at, bool on) {
    const Pixel track = on ? old_gold : well;
    canvas.fill({at.x + 1, at.y, 15, 7}, track);
    canvas.fill({at.x, at.y + 1, 17, 5}, track);
    canvas.fill({at.x + (on ? 9 : 1), at.y + 1, 7, 5}, on ? gold : rgb(0x7C7498));
}

void draw_bar(Canvas& canvas, Point at, float amount) {
    constexpr int segments = 10;
    const int lit = static_cast<int>(std::lround(amount * segments));
    for (int segment = 0; segment < segments; ++segment)
        canvas.fill({at.x + 6 * segment, at.y, 5, 7}, segment < lit ? gold : slate);
}

/// `direction` is -1 for one that points left.
void draw_arrow(Canvas& canvas, Point tip, int direction, Pixel colour) {
    for (int i = 0; i < 4; ++i) canvas.fill({tip.x - direction * i, tip.y - i, 1, 2 * i + 1}, colour);
}

void draw_scroll_bar(Canvas& canvas, const PageLayout& layout, int top, int count) {
    const Box track{layout.list.x + layout.list.width - 1, layout.list.y + 1, 2, layout.list.height - 1};
    const int length = std::max(track.height * layout.rows_shown / count, 8);
    canvas.fill(track, well);
    canvas.fill({track.x, track.y + (track.height - length) * top / (count - layout.rows_shown), 2, length}, old_gold);
}

} // namespace

void MenuPainter::draw_head(Canvas& canvas, const Page& page, const PageLayout& layout, int frame) const {
    if (page.look == PageStyle::title) {
        const int centre = layout.list.x + layout.list.width / 2;
        const int top = layout.list.y;
        scene_.draw_menu(canvas, MenuPart::logo, {centre - 130, top - 112, 260, 70}, frame);
        draw_rule(canvas, {centre, top - 38}, 130);
        return font_.draw(canvas, {centre, top - 28}, font_.shorten(page.text, 260),
                          {scene_.title_colour().value_or(faint), Align::centre});
    }
    const int middle = canvas.width() / 2;
    canvas.fill(canvas.area(), night, 0.55F);
    scene_.draw_menu(canvas, MenuPart::panel, layout.panel, frame);
    if (page.look == PageStyle::finale)
        scene_.draw_menu(canvas, MenuPart::finale, {middle - 20, layout.panel.y + 12, 40, 34}, frame);

    const int room = layout.panel.width - 2 * PageLayout::margin;
    const int scale = 2 * font_.width(page.title) <= room ? 2 : 1;
    font_.draw(canvas, {middle + 1, layout.title_y + (scale == 1 ? 5 : 0)}, font_.shorten(page.title, room),
               {gold, Align::centre, scale});
    draw_rule(canvas, {middle, layout.title_y + 23}, room / 2);
    int y = layout.text_y;
    const bool centred = page.look != PageStyle::list || layout.text.size() == 1;
    for (const std::string& line : layout.text)
        font_.draw(
            canvas,
            {centred ? middle : layout.panel.x + PageLayout::margin, std::exchange(y, y + Font::spacing(layout.text))},
            line, {faint, centred ? Align::centre : Align::left});
}

int MenuPainter::draw_value(Canvas& canvas, const Row& row, Box box, std::optional<int> cell) const {
    const int y = box.y + text_drop;
    const int right = box.x + box.width - 8;
    const Pixel colour = row.tone && row.remark.empty() ? *row.tone : cell && row.acts() ? gold : parchment;
    if (!row.keys.empty()) {
        const std::vector<Box> cells = cell_boxes(row, box, font_);
        for (int i = 0; i < std::ssize(cells); ++i) {
            const bool lit = row.accept_cell && cell == i;
            if (lit || row.keys[i] != empty_cell) {
                draw_key(canvas, font_, {cells[i].x, y}, row.keys[i], lit);
                continue;
            }
            draw_panel(canvas, {cells[i].x, y - 2, cells[i].width, 11});
            font_.draw(canvas, {cells[i].x + 4, y}, empty_cell, {faint});
        }
        return cells.front().x;
    }
    if (row.adjust && !row.on) {
        const int left = box.x + box.width - stepper_width;
        draw_arrow(canvas, {left, y + 3}, -1, cell ? gold : slate);
        draw_arrow(canvas, {right, y + 3}, 1, cell ? gold : slate);
        if (row.amount) {
            draw_bar(canvas, {left + 8, y}, *row.amount);
            font_.draw(canvas, {right - 6, y}, font_.shorten(row.value, 34), {colour, Align::right});
        } else {
            font_.draw(canvas, {(left + right) / 2 + 1, y}, font_.shorten(row.value, right - left - 12),
                       {colour, Align::centre});
        }
        return left;
    }
    int left = right + 1;
    if (row.on) {
        draw_switch(canvas, {right - 16, y}, *row.on);
        left -= 22;
    }
    const std::string value =
        font_.shorten(row.on && row.value.empty() ? (*row.on ? "On" : "Off") : row.value, box.width * 3 / 5);
    font_.draw(canvas, {left, y}, value, {row.on == false && !row.tone && !cell ? faint : colour, Align::right});
    left -= font_.width(value);
    if (row.remark.empty()) return left;
    left = std::min(left - 8, right - 50);
    font_.draw(canvas, {left, y}, row.remark, {row.tone.value_or(faint), Align::right});
    return left - font_.width(row.remark);
}

void MenuPainter::draw_row(Canvas& canvas, const Row& row, Box box, PageStyle look, std::optional<int> cell,
                           int frame) const {
    const int y = box.y + text_drop;
    const int left = box.x + PageLayout::indent;
    if (row.is_heading) {
        const std::string label = font_.shorten(row.label, box.width - 40);
        const int line_left = box.x + 6 + (label.empty() ? 0 : font_.width(label) + 4);
        font_.draw(canvas, {box.x + 6, y + 1}, label, {rgb(0xC89850)});
        return canvas.fill({line_left, y + 4, box.x + box.width - 7 - line_left, 1}, well);
    }
    if (cell) draw_highlight(canvas, box);
    const Pixel colour = !row.acts() ? faint : cell ? gold : parchment;
    const auto point_at = [&](int x) {
        scene_.draw_menu(canvas, MenuPart::pointer, {x - 4, y - frame / 20 % 2, 8, 8}, frame);
    };
    if (look != PageStyle::list && row.acts()) {
        const int centre = box.x + box.width / 2;
        font_.draw(canvas, {centre, y}, row.label, {colour, Align::centre});
        for (const int side : {-1, 1})
            if (cell) point_at(centre - 1 + side * (font_.width(row.label) / 2 + 11));
        return;
    }
    const int room = draw_value(canvas, row, box, cell) - 6 - left;
    font_.draw(canvas, {left, y}, font_.shorten(row.label, room), {colour});
    if (cell && row.acts()) point_at(box.x + 6);
}

void MenuPainter::draw_help(Canvas& canvas, const Page& page, const PageLayout& layout, const std::string& help) const {
    const Box box = layout.help;
    if (page.look != PageStyle::title) canvas.fill({box.x, box.y - 6, box.width, 1}, well);
    int y = box.y;
    const int spacing = Font::spacing({&help, 1});
    for (const std::string& line : font_.wrap(help, box.width, std::max((box.height + 3) / spacing, 1)))
        font_.draw(canvas, {box.x + box.width / 2, std::exchange(y, y + spacing)}, line, {faint, Align::centre});
}

void MenuPainter::draw(Canvas& canvas, const Page& page, const Cursor& cursor, int frame) const {
    const PageLayout layout{page, space_};
    draw_head(canvas, page, layout, frame);
    if (page.rows.empty()) return;
    for (int place = 0; place < layout.rows_shown; ++place) {
        const int row = cursor.top + place;
        const bool chosen = row == cursor.row && page.can_choose(row);
        draw_row(canvas, page.rows[row], layout.row_box(place), page.look,
                 chosen ? std::optional{cursor.cell} : std::nullopt, frame);
    }
    if (const int count = static_cast<int>(page.rows.size()); count > layout.rows_shown)
        draw_scroll_bar(canvas, layout, cursor.top, count);
    const Row& row = page.rows[cursor.row];
    if (page.help_lines > 0) draw_help(canvas, page, layout, row.help);
    if (!row.illustrate) return;
    draw_panel(canvas, layout.aside);
    const Box inside{layout.aside.x + 1, layout.aside.y + 1, layout.aside.width - 2, layout.aside.height - 2};
    row.illustrate(canvas, inside);
}

void MenuPainter::draw_hints(Canvas& canvas, std::span<const Hint> hints) const {
    canvas.fill({0, floor(), canvas.width(), canvas.height() - floor()}, night, 0.75F);
    host::draw_hints(canvas, font_, {canvas.width() / 2, floor() + 6}, hints);
}

} // namespace steeple::host
