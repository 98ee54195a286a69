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

/// For each row, a bit for each tile that a body can cover without touching a solid one.
std::vector<std::uint64_t> open_tiles(const Terrain& terrain, int rows, const Body& body) {
    std::vector<std::uint64_t> solid(rows);
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < screen_columns; ++column)
            if (has(terrain.tile(column, row + screen_rows - rows), trait::solid)) solid[row] |= 1ULL << column;

    const int width = std::clamp((body.width + tile_size - 1) / tile_size, 1, screen_columns);
    const int height = std::clamp((body.height + tile_size - 1) / tile_size, 1, screen_rows);
    std::vector<std::uint64_t> open(rows);
    for (int top = 0; top + height <= rows; ++top) {
        std::uint64_t blocked = 0;
        for (int row = top; row < top + height; ++row) blocked |= solid[row];
        std::uint64_t covered = 0;
        // A body may be a tile's width outside the screen.
        for (int left = -1; left + width <= screen_columns + 1; ++left) {
            const std::uint64_t span = ((1ULL << width) - 1) << (left + 1) >> 1U;
            if ((blocked & span) == 0) covered |= span;
        }
        for (int row = top; row < top + height; ++row) open[row] |= covered;
    }
    return open;
}

/// From the cell where an exit puts a body to the cell where it left.
std::multimap<int, int> entrances(const steeple_level& level) {
    const auto first_cell = [&](int screen) { return (level.screen_count - 1 - screen) * screen_cells; };
    std::multimap<int, int> found;
    for (int screen = 0; screen < level.screen_count; ++screen) {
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

GoalDistance::GoalDistance(const World& world, std::optional<int> to_screen)
    : rows_{world.terrain().level().screen_count * screen_rows},
      distances_(static_cast<std::size_t>(rows_) * screen_columns, INT_MAX) {
    const steeple_level& level = world.terrain().level();
    const Body& body = world.player()->body();
    to_centre_ = Vec2{static_cast<float>(body.width), static_cast<float>(body.height)} * 0.5F;
    const std::vector<std::uint64_t> open = open_tiles(world.terrain(), rows_, body);
    const auto is_open = [&](int cell) { return (open[cell / screen_columns] >> cell % screen_columns & 1U) != 0; };

    std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> queue;
    bool in_wall = false;
    const auto reach = [&](int cell, int distance) {
        distance += !is_open(cell) ? wall_cost : in_wall ? breach_cost : 0;
        if (distance >= distances_[cell]) return;
        distances_[cell] = distance;
        queue.emplace(distance, cell);
    };
    std::vector<Goal> goals{level.goals, level.goals + level.goal_count};
    if (to_screen || goals.empty())
        goals = {{to_screen.value_or(level.screen_count - 1), {0, 0, screen_width, screen_height}}};
    for (const auto& [screen, box] : goals) {
        const auto edge = [](std::int64_t pixel, int size) {
            return int(std::clamp<std::int64_t>(pixel, 0, size - 1));
        };
        const int right = edge(std::int64_t{box.x} + box.width - 1, screen_width);
        const int bottom = edge(std::int64_t{box.y} + box.height - 1, screen_height);
        for (int y = edge(box.y, screen_height); y <= bottom; y += tile_size)
            for (int x = edge(box.x, screen_width); x <= right; x += tile_size)
                reach(cell_at(x, y - screen * screen_height), 0);
    }

    const std::multimap<int, int> ways_in = entrances(level);
    while (!queue.empty()) {
        const auto [distance, cell] = queue.top();
        queue.pop();
        if (distance > distances_[cell]) continue;
        in_wall = !is_open(cell);
        const int column = cell % screen_columns;
        if (cell / screen_columns + 1 < rows_) reach(cell + screen_columns, distance + climb_cost);
        if (cell >= screen_columns) reach(cell - screen_columns, distance + level_cost);
        if (column > 0) reach(cell - 1, distance + level_cost);
        if (column + 1 < screen_columns) reach(cell + 1, distance + level_cost);
        if (column != 0 && column + 1 != screen_columns) continue;
        for (auto [way, end] = ways_in.equal_range(cell); way != end; ++way) reach(way->second, distance + level_cost);
    }
}

int GoalDistance::cell_at(int x, int y) const {
    const int row = std::clamp((y + (rows_ - screen_rows) * tile_size) / tile_size, 0, rows_ - 1);
    return row * screen_columns + std::clamp(x / tile_size, 0, screen_columns - 1);
}

int GoalDistance::at(Vec2 position) const {
    const Vec2 centre = position + to_centre_;
    return std::min(distances_[cell_at(to_pixel(centre.x), to_pixel(centre.y))], INT_MAX / 2);
}

} // namespace steeple::solver
