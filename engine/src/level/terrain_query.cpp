// The collision query of docs/movement.md.
#include "level/terrain.hpp"

#include <climits>

namespace steeple::host {
namespace {

/// `box` is relative to the tile's corner, and overlaps its square.
bool touches_slope(Box box, int normal_x, int normal_y, bool classic) {
    const int right = box.x + box.width;
    const int bottom = box.y + box.height;
    if (normal_y < 0) return normal_x < 0 ? right + bottom > tile_size : bottom > box.x;
    if (normal_x < 0 && !classic) return right > box.y;
    return box.x + box.y < tile_size || (box.x == tile_size / 2 && box.y == tile_size / 2);
}

void add(Touch& to, Touch more) {
    to.blocks |= more.blocks;
    to.traits |= more.traits;
}

} // namespace

std::uint32_t Terrain::traits_of(std::uint64_t blocks) const {
    std::uint32_t traits = 0;
    for (; blocks != 0; blocks &= blocks - 1) traits |= traits_[std::countr_zero(blocks)];
    return traits;
}

bool Terrain::is_hidden(int column, int row, const QueryRules& rules) const {
    const std::uint64_t block = std::uint64_t{1} << cells_[row * columns_ + column].block;
    return (rules.hidden_blocks & block) != 0 && rules.switches->hides(block, column, row - origin_row_);
}

std::uint64_t Terrain::without_hidden(std::uint64_t columns, int row, const QueryRules& rules) const {
    for (std::uint64_t rest = columns; rest != 0; rest &= rest - 1)
        if (is_hidden(std::countr_zero(rest), row, rules)) columns ^= rest & -rest;
    return columns;
}

template <class EachCell>
void Terrain::scan(Box box, int first_row, int last_row, const EachCell& each_cell, const QueryRules& rules,
                   Collision& result) const {
    Touch held{};
    int first_square_row = INT_MAX;
    int first_slope_row = INT_MAX;
    bool first_slope_faces_up = false;
    int nearest = INT_MAX;

    // `depth` counts rows in the direction of gravity.
    for (int depth = 0; depth <= last_row - first_row; ++depth) {
        const int row = rules.upside_down ? last_row - depth : first_row + depth;
        each_cell(row, [&](int column, const Cell& cell) {
            const std::uint32_t traits = traits_[cell.block];
            if ((traits & (trait::slope | trait::snapping)) != 0) [[unlikely]] {
                Box relative{box.x - column * tile_size, box.y - (row - origin_row_) * tile_size, box.width,
                             box.height};
                if (rules.upside_down) relative.y = tile_size - relative.y - box.height;
                const int normal_y = rules.upside_down ? -cell.normal_y : cell.normal_y;
                if ((traits & trait::snapping) != 0 && relative.y + box.height > tile_size) return;
                if ((traits & trait::slope) != 0) {
                    if (cell.normal_x == 0 || !touches_slope(relative, cell.normal_x, normal_y, rules.classic)) return;
                    if (first_slope_row == INT_MAX) {
                        first_slope_row = depth;
                        first_slope_faces_up = normal_y < 0;
                    }
                    if (const int distance = std::abs(relative.x + box.width / 2 - tile_size / 2);
                        distance <= nearest) {
                        nearest = distance;
                        result.normal_x = cell.normal_x;
                        result.normal_y = cell.normal_y;
                    }
                }
            }
            if ((traits & (trait::solid | trait::slope)) == trait::solid)
                first_square_row = std::min(first_square_row, depth);
            add(held, {std::uint64_t{1} << cell.block, traits});
        });
    }
    result.held = held;
    result.blocked = has(held, trait::solid | trait::slope);
    result.sloped = first_slope_row != INT_MAX && !(first_slope_faces_up && first_square_row <= first_slope_row);
}

void Terrain::fold(const Collision& neighbour, Collision& result) const {
    add(result.overlaps, neighbour.held);
    std::uint64_t held = result.held.blocks;
    if (!neighbour.blocked) {
        held |= neighbour.held.blocks & sinking_blocks_;
    } else if (!result.blocked) {
        held = neighbour.held.blocks | (result.on_screen.blocks & ~liquid_or_snapping_blocks_);
        result.blocked = true;
        result.sloped = neighbour.sloped;
        result.normal_x = neighbour.normal_x;
        result.normal_y = neighbour.normal_y;
    } else {
        held |= neighbour.held.blocks;
        result.sloped = result.sloped || neighbour.sloped;
    }
    result.held = {held, traits_of(held)};
}

const Collision& Terrain::query_tiles(Box box, Span span, int screen, const QueryRules& rules,
                                      Collision& result) const {
    result = {};
    const std::uint64_t columns = span.columns;
    const int last_row = span.last_row;
    int row = span.first_row;
    while ((masks_[row].occupied & columns) == 0) ++row;

    const int top = origin_row_ - std::clamp(screen, 0, summary_.screen_count - 1) * screen_rows;
    const auto each_cell = [&](int in_row, const auto& visit) {
        std::uint64_t rest = masks_[in_row].occupied & columns;
        if (rules.hidden_blocks != 0) [[unlikely]]
            rest = without_hidden(rest, in_row, rules);
        for (; rest != 0; rest &= rest - 1)
            visit(std::countr_zero(rest), cells_[in_row * screen_columns + std::countr_zero(rest)]);
    };
    const auto scan_screen = [&](int screen_top, Collision& into) {
        scan(box, std::max(row, screen_top), std::min(last_row, screen_top + screen_rows - 1), each_cell, rules, into);
    };
    scan_screen(top, result);
    result.overlaps = result.on_screen = result.held;
    if (row >= top && last_row < top + screen_rows) return result;
    const int downward = rules.upside_down ? -screen_rows : screen_rows;
    for (const int neighbour_top : {top + downward, top - downward}) {
        Collision neighbour{};
        scan_screen(neighbour_top, neighbour);
        fold(neighbour, result);
    }
    return result;
}

Box Terrain::air_around(Box box) const {
    constexpr int reach = 8; // in rows
    const int y = box.y + origin_row_ * tile_size;
    if (box.x < 0 || box.width < 1 || box.width > screen_width - box.x || y < 0 || box.height < 1 ||
        box.height > rows_ * tile_size - y)
        return box;
    const std::uint64_t before = (std::uint64_t{1} << box.x / tile_size) - 1;
    const std::uint64_t columns = (std::uint64_t{2} << (box.x + box.width - 1) / tile_size) - 1 - before;

    int top = y / tile_size, bottom = top;
    std::uint64_t occupied = std::uint64_t{1} << screen_columns;
    for (const int limit = std::max(top - reach, 0); top > limit && (masks_[top - 1].occupied & columns) == 0;)
        occupied |= masks_[--top].occupied;
    for (const int limit = std::min((y + box.height - 1) / tile_size + 1 + reach, rows_);
         bottom < limit && (masks_[bottom].occupied & columns) == 0;)
        occupied |= masks_[bottom++].occupied;
    const int left = static_cast<int>(std::bit_width(occupied & before)), right = std::countr_zero(occupied & ~before);
    return {left * tile_size, (top - origin_row_) * tile_size, (right - left) * tile_size, (bottom - top) * tile_size};
}

const Collision& Terrain::query_free(Box box, const QueryRules& rules, Collision& result) const {
    const auto first = [](std::int64_t pixel) {
        return static_cast<int>(std::max<std::int64_t>(pixel, 0) / tile_size);
    };
    const auto last = [](std::int64_t end, int count) {
        return end <= 0 ? -1 : static_cast<int>(std::min<std::int64_t>((end - 1) / tile_size, count - 1));
    };
    const int left = first(box.x), right = last(std::int64_t{box.x} + box.width, columns_);
    const auto each_cell = [&](int row, const auto& visit) {
        for (int column = left; column <= right; ++column)
            if (occupied(column, row) && !is_hidden(column, row, rules)) visit(column, cells_[row * columns_ + column]);
    };
    result = {};
    scan(box, first(box.y), last(std::int64_t{box.y} + box.height, rows_), each_cell, rules, result);
    result.overlaps = result.on_screen = result.held;
    return result;
}

} // namespace steeple::host
