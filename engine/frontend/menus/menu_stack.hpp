// The pages that are open, and how the player moves about in the top one.
#pragma once

#include "frontend/menus/layout.hpp"

namespace steeple::host {

enum class Move { up, down, left, right, accept, back, clear };

/// What a move did, for its sound.
enum class Response { nothing, moved, accepted, went_back };

class MenuStack {
public:
    /// It keeps references to both.
    MenuStack(const MenuSpace& space, const std::map<std::string, std::string>& wording)
        : space_{space}, wording_{wording} {}

    [[nodiscard]] bool empty() const { return open_.empty(); }
    [[nodiscard]] int depth() const { return static_cast<int>(open_.size()); }
    /// The cursor starts on the first row that can be chosen, from `row` on.
    void push(PageMaker maker, int row = 0) { open_.push_back({std::move(maker), {.row = row}}); }
    void pop() { open_.pop_back(); }
    void clear() { open_.clear(); }

    /// The rest need a page to be open. This makes it, and keeps its cursor on a row that is shown and can be chosen.
    Page page();
    [[nodiscard]] const Cursor& cursor() const { return open_.back().cursor; }

    /// These throw what a row's action throws. The title screen cannot be gone back from.
    Response move(Move move);
    Response point_at(Point point);
    Response click(Point point);

private:
    struct Open {
        PageMaker maker;
        Cursor cursor;
    };
    Response step_row(const Page& page, int step);
    Response step_across(const Row& row, int step);
    Response accept(const Row& row);
    /// The one that is under a point, if it can be chosen.
    [[nodiscard]] std::optional<int> row_at(const Page& page, const PageLayout& layout, Point point) const;

    const MenuSpace& space_;
    const std::map<std::string, std::string>& wording_;
    std::vector<Open> open_;
};

} // namespace steeple::host
