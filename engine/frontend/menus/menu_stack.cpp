#include "frontend/menus/menu_stack.hpp"
#include "frontend/draw/wording.hpp"

#include <steeple/noise.hpp>

namespace steeple::host {
namespace {

bool is_inside(Box box, Point point) {
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y && point.y < box.y + box.height;
}

/// The first that can be chosen from `from` on, round the end. `from` if there is none.
int next_choice(const Page& page, int from, int step) {
    const int count = static_cast<int>(page.rows.size());
    for (int tried = 0; tried < count; ++tried)
        if (const int row = wrap(from + tried * step, count); page.can_choose(row)) return row;
    return wrap(from, count);
}

} // namespace

Page MenuStack::page() {
    Page page = open_.back().maker();
    for (std::string* text : {&page.title, &page.text}) *text = reword(wording_, *text);
    for (Row& row : page.rows)
        for (std::string* text : {&row.label, &row.help, &row.value, &row.remark}) *text = reword(wording_, *text);
    Cursor& cursor = open_.back().cursor;
    const int count = static_cast<int>(page.rows.size());
    if (count == 0) return page;
    cursor.row = next_choice(page, std::min(cursor.row, count - 1), 1);
    cursor.cell = std::clamp(cursor.cell, 0, std::max(static_cast<int>(page.rows[cursor.row].keys.size()) - 1, 0));
    const int shown = PageLayout{page, space_}.rows_shown;
    // A heading comes into view with the row under it.
    const int first_wanted = cursor.row - (cursor.row > 0 && !page.can_choose(cursor.row - 1) ? 1 : 0);
    cursor.top = std::clamp(std::max(std::min(cursor.top, first_wanted), cursor.row - shown + 1), 0, count - shown);
    return page;
}

Response MenuStack::step_row(const Page& page, int step) {
    Cursor& cursor = open_.back().cursor;
    const int next = next_choice(page, cursor.row + step, step);
    return page.can_choose(next) && std::exchange(cursor.row, next) != next ? Response::moved : Response::nothing;
}

Response MenuStack::step_across(const Row& row, int step) {
    if (row.accept_cell) {
        int& cell = open_.back().cursor.cell;
        cell = wrap(cell + step, static_cast<int>(row.keys.size()));
    } else if (row.adjust) {
        row.adjust(step);
    } else {
        return Response::nothing;
    }
    return Response::moved;
}

Response MenuStack::accept(const Row& row) {
    if (row.accept_cell)
        row.accept_cell(cursor().cell);
    else if (row.accept)
        row.accept();
    else
        return Response::nothing;
    return Response::accepted;
}

Response MenuStack::move(Move move) {
    const Page shown = page();
    if (move == Move::back && shown.look != PageStyle::title) {
        pop();
        return Response::went_back;
    }
    if (shown.rows.empty()) return Response::nothing;
    const Row& row = shown.rows[cursor().row];
    switch (move) {
    case Move::up: return step_row(shown, -1);
    case Move::down: return step_row(shown, 1);
    case Move::left: return step_across(row, -1);
    case Move::right: return step_across(row, 1);
    case Move::accept: return accept(row);
    case Move::clear:
        if (!row.clear_cell) break;
        row.clear_cell(cursor().cell);
        return Response::went_back;
    case Move::back: break;
    }
    return Response::nothing;
}

std::optional<int> MenuStack::row_at(const Page& page, const PageLayout& layout, Point point) const {
    for (int place = 0; place < layout.rows_shown; ++place)
        if (is_inside(layout.row_box(place), point) && page.can_choose(cursor().top + place))
            return cursor().top + place;
    return std::nullopt;
}

Response MenuStack::point_at(Point point) {
    const Page shown = page();
    const PageLayout layout{shown, space_};
    const std::optional<int> row = row_at(shown, layout, point);
    if (!row) return Response::nothing;
    Cursor& cursor = open_.back().cursor;
    const std::vector<Box> cells = cell_boxes(shown.rows[*row], layout.row_box(*row - cursor.top), space_.font);
    for (int cell = 0; cell < std::ssize(cells); ++cell)
        if (is_inside(cells[cell], point)) cursor.cell = cell;
    return std::exchange(cursor.row, *row) != *row ? Response::moved : Response::nothing;
}

Response MenuStack::click(Point point) {
    const Page shown = page();
    const PageLayout layout{shown, space_};
    if (!row_at(shown, layout, point)) return Response::nothing;
    point_at(point);
    const Row& row = shown.rows[cursor().row];
    const int into_stepper = point.x - (layout.list.x + layout.list.width - stepper_width);
    if (row.adjust && row.on && into_stepper >= stepper_width / 2) return step_across(row, *row.on ? -1 : 1);
    if (row.adjust && !row.on && into_stepper >= -PageLayout::indent)
        return step_across(row, into_stepper < stepper_width / 2 ? -1 : 1);
    return accept(row);
}

} // namespace steeple::host
