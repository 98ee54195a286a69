#include "solver/goal_distance.hpp"

#include <steeple/player.hpp>

#include <climits>
#include <queue>

namespace steeple::solver {
namespace {

// For one tile.
constexpr int climb_cost = tile_size;
constexpr int level_cost = 2;
constexpr int wall_cost = 40;
/// Going through a wall is only very dear, since a mod may take it away or lead past it.
constexpr int breach_cost = 30000;

constexpr int screen_cells = screen_columns * screen_rows;

/// Rows from the top of the highest screen. `end` is past the last.
struct Band {
    int first, end;
};

/// A search for one screen looks no further than two beyond its ends, unless an exit leads on. So the editor's does
/// not cost the whole level.
Band band_for(const World& world, const SolveOptions& options, int rows) {
    const steeple_level& level = world.terrain().level();
    if (!options.to_screen || world.level()->is_free()) return {0, rows};
    const int start = screen_at(to_pixel(options.from.value_or(world.player()->body().position).y), level.screen_count);
    const int lowest = std::max(std::min(start, *options.to_screen) - 2, 0);
    const int highest = std::min(std::max(start, *options.to_screen) + 2, level.screen_count - 1);
    for (int screen = lowest; screen <= highest; ++screen)
        if (has(level.screens[screen], trait::exit)) return {0, rows};
    return {rows - (highest + 1) * screen_rows, rows - lowest * screen_rows};
}

/// For each tile, whether a body can cover it without touching a solid one.
std::vector<bool> open_tiles(const Terrain& terrain, int columns, int rows, Band band, const Body& body) {
    const int width = std::clamp((body.width + tile_size - 1) / tile_size, 1, columns);
    const int height = std::clamp((body.height + tile_size - 1) / tile_size, 1, screen_rows);
    const int first_row = terrain.level().height / tile_size - rows;
    std::vector<bool> open(static_cast<std::size_t>(columns) * rows);
    // For each column, how many tiles are clear from this row up. A body may be a tile's width outside the level.
    std::vector<int> clear(columns + 2);
    for (int row = band.first; row < band.end; ++row) {
        for (int column = -1, fitting = 0; column <= columns; ++column) {
            int& above = clear[column + 1];
            above = has(terrain.tile(column, first_row + row), trait::solid) ? 0 : above + 1;
            fitting = above >= height ? fitting + 1 : 0;
            if (fitting < width) continue;
            for (int x = std::max(fitting == width ? column - width + 1 : column, 0);
                 x <= std::min(column, columns - 1); ++x)
                for (int y = row - height + 1; y <= row; ++y) open[y * columns + x] = true;
        }
    }
    return open;
}

/// From the cell where an exit puts a body to the cell where it left.
std::multimap<int, int> entrances(const steeple_level& level) {
    const auto first_cell = [&](int screen) { return (level.screen_count - 1 - screen) * screen_cells; };
    std::multimap<int, int> found;
    for (int screen = 0; screen < level.screen_count; ++screen) {
        if (!has(level.screens[screen], trait::exit)) continue;
        std::array<std::optional<int>, 2> exits;
        for (const Tile& marker : std::span{level.screens[screen].markers, level.screens[screen].marker_count})
            if (has(marker, trait::exit)) exits[marker.column < screen_columns / 2 ? 0 : 1] = marker.colour.red - 1;
        for (const int side : {0, 1}) {
            const int target = exits[side].value_or(exits[1 - side].value_or(-1));
            if (target < 0 || target >= level.screen_count) continue;
            for (int row = 0; row < screen_rows; ++row)
                found.emplace(first_cell(target) + row * screen_columns + (1 - side) * (screen_columns - 1),
                              first_cell(screen) + row * screen_columns + side * (screen_columns - 1));
        }
    }
    return found;
}

} // namespace

GoalDistance::GoalDistance(const World& world, const SolveOptions& options)
    : columns_{world.level()->columns()}, rows_{world.level()->screen_count() * world.level()->rows()},
      origin_row_{rows_ - world.level()->rows()}, distances_(static_cast<std::size_t>(rows_) * columns_, INT_MAX) {
    const steeple_level& level = world.terrain().level();
    const Body& body = world.player()->body();
    to_centre_ = Vec2{static_cast<float>(body.width), static_cast<float>(body.height)} * 0.5F;
    const Band band = band_for(world, options, rows_);
    const std::vector<bool> open = open_tiles(world.terrain(), columns_, rows_, band, body);
    const auto is_open = [&](int cell) { return open[cell]; };

    std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> queue;
    bool in_wall = false;
    const auto reach = [&](int cell, int distance) {
        distance += !is_open(cell) ? wall_cost : in_wall ? breach_cost : 0;
        if (distance >= distances_[cell]) return;
        distances_[cell] = distance;
        queue.emplace(distance, cell);
    };
    std::vector<Goal> goals{level.goals, level.goals + level.goal_count};
    if (options.to_screen || goals.empty())
        goals = {{options.to_screen.value_or(level.screen_count - 1), {0, 0, level.width, level.height}}};
    for (const auto& [screen, box] : goals) {
        const auto edge = [](std::int64_t pixel, int size) {
            return int(std::clamp<std::int64_t>(pixel, 0, size - 1));
        };
        const int right = edge(std::int64_t{box.x} + box.width - 1, level.width);
        const int bottom = edge(std::int64_t{box.y} + box.height - 1, level.height);
        for (int y = edge(box.y, level.height); y <= bottom; y += tile_size)
            for (int x = edge(box.x, level.width); x <= right; x += tile_size)
                reach(cell_at(x, y - screen * screen_height), 0);
    }

    const std::multimap<int, int> ways_in = entrances(level);
    while (!queue.empty()) {
        const auto [distance, cell] = queue.top();
        queue.pop();
        if (distance > distances_[cell]) continue;
        in_wall = !is_open(cell);
        const int column = cell % columns_;
        if (cell / columns_ + 1 < band.end) reach(cell + columns_, distance + climb_cost);
        if (cell / columns_ > band.first) reach(cell - columns_, distance + level_cost);
        if (column > 0) reach(cell - 1, distance + level_cost);
        if (column + 1 < columns_) reach(cell + 1, distance + level_cost);
        if (column != 0 && column + 1 != columns_) continue;
        for (auto [way, end] = ways_in.equal_range(cell); way != end; ++way) reach(way->second, distance + level_cost);
    }
}

int GoalDistance::cell_at(int x, int y) const {
    const int row = std::clamp((y + origin_row_ * tile_size) / tile_size, 0, rows_ - 1);
    return row * columns_ + std::clamp(x / tile_size, 0, columns_ - 1);
}

int GoalDistance::at(Vec2 position) const {
    const Vec2 centre = position + to_centre_;
    return std::min(distances_[cell_at(to_pixel(centre.x), to_pixel(centre.y))], INT_MAX / 2);
}

} // namespace steeple::solver
