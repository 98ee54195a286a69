// What a menu shows and does, as data. A page is made anew whenever it is needed, so it is never out of date.
#pragma once

#include "frontend/draw/cards.hpp"

#include <functional>
#include <optional>

namespace steeple::host {

/// Among a row's keys, the place for one more.
inline constexpr auto empty_cell = "+";

struct Row {
    std::string label = {};
    /// Shown under the list while the row is chosen.
    std::string help = {};

    /// At the right. `remark` goes before it, in `tone`; without a remark the value has that colour.
    std::string value = {};
    std::string remark = {};
    std::optional<Pixel> tone = {};
    /// A switch, or a bar from 0 to 1, before the value.
    std::optional<bool> on = {};
    std::optional<float> amount = {};
    /// Pictures of keys, which are the cells of a row that can be chosen.
    std::vector<std::string> keys = {};
    bool is_heading = false;

    std::function<void()> accept = {};
    /// Is given -1 or 1.
    std::function<void(int step)> adjust = {};
    std::function<void(int cell)> accept_cell = {};
    std::function<void(int cell)> clear_cell = {};
    /// Draws in the page's aside while the row is chosen.
    std::function<void(Canvas&, Box)> illustrate = {};

    [[nodiscard]] bool acts() const { return accept || adjust || accept_cell; }
};

inline Row heading(std::string text) { return {.label = std::move(text), .is_heading = true}; }
inline Row fact(std::string label, std::string value) { return {.label = std::move(label), .value = std::move(value)}; }
inline Row action(std::string label, std::function<void()> accept, std::string help = {}) {
    return {.label = std::move(label), .help = std::move(help), .accept = std::move(accept)};
}

enum class PageStyle {
    /// A panel whose actions are centred.
    card,
    /// A panel with labels at the left and values at the right.
    list,
    /// A card under an emblem.
    finale,
    /// No panel: the logo, and a list below it.
    title,
};

struct Page {
    std::string title = {};
    /// A paragraph under the title.
    std::string text = {};
    PageStyle look = PageStyle::list;
    int width = 320;
    /// The room for the chosen row's help, in lines, and for its illustration, in pixels across.
    int help_lines = 0;
    int aside = 0;
    /// Rows that only inform can be chosen too, so that a long list of them scrolls.
    bool browsable = false;
    std::vector<Row> rows = {};

    [[nodiscard]] bool can_choose(int row) const { return rows[row].acts() || (browsable && !rows[row].is_heading); }
};

using PageMaker = std::function<Page()>;

/// The player's place in a page.
struct Cursor {
    int row = 0;
    int cell = 0;
    /// The first row that is shown.
    int top = 0;
};

} // namespace steeple::host
