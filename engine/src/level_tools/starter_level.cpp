#include "level_tools/starter_level.hpp"

namespace steeple::host {

Level make_starter_level(int screens) {
    constexpr int floor_depth = 4;
    constexpr int rows_between_ledges = 9;
    constexpr int ledge_width = 15;
    constexpr int headroom = 14;

    Level level;
    const int rows = screens * screen_rows;
    level.tiles.resize(static_cast<std::size_t>(rows) * screen_columns);
    const auto fill = [&](Box tiles) {
        for (int row = tiles.y; row < tiles.y + tiles.height; ++row)
            std::fill_n(&level.tiles[row * screen_columns + tiles.x], tiles.width, MapTile{{0, 0, 0}});
    };
    fill({0, rows - floor_depth, screen_columns, floor_depth});
    fill({0, 0, 1, rows});
    fill({screen_columns - 1, 0, 1, rows});

    Box ledge{10, rows - floor_depth, ledge_width, 2};
    while (ledge.y - rows_between_ledges >= headroom) {
        ledge.x = screen_columns - ledge_width - ledge.x;
        ledge.y -= rows_between_ledges;
        fill(ledge);
    }
    constexpr int goal_height = 48;
    level.goals = {
        {screens - 1, {ledge.x * tile_size, ledge.y * tile_size - goal_height, ledge_width * tile_size, goal_height}}};
    level.areas = {{"The Tower", 0, screens - 1}};
    level.tunables = {{"collision.sweep", 1}, {"slope.classic", 0}};
    return level;
}

} // namespace steeple::host
