#include "level_tools/level_checks.hpp"

#include <steeple/player.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace steeple::host {
namespace {

/// A mod's block with no traits does what only its code knows, and may well be a floor.
bool may_hold_up(const Tile& tile) {
    return has(tile, trait::solid) || tile.normal_y != 0 || (tile.block != nullptr && tile.traits == 0);
}

class GeometryCheck {
public:
    GeometryCheck(const World& world, Mistakes& mistakes)
        : level_{*world.level()}, terrain_{world.terrain()}, player_{hitbox(world.player()->body())}, mistakes_{
                                                                                                          mistakes} {}

    void check_tiles() {
        for (int screen = 0; screen < level_.screen_count(); ++screen) {
            if (!has(terrain_.level().screens[screen], trait::slope | trait::exit)) continue;
            for (int i = 0; i < level_.columns() * level_.rows(); ++i) {
                const TilePlace place{screen, i % level_.columns(), i / level_.columns()};
                const Tile tile = terrain_.tile(place.column, place.row - screen * screen_rows);
                if (has(tile, trait::slope) && tile.normal_x == 0)
                    mistakes_.add("slope", place,
                                  "the slope has no support, so nothing touches it. Put a block beside it, and "
                                  "another above or below it.");
                if (has(tile, trait::exit) && !level_.is_free()) check_teleport(place, tile.colour.red);
            }
        }
    }

    void check_start() {
        const int x = player_.x + player_.width / 2;
        const int y = player_.y + player_.height / 2;
        const TilePlace place = place_of(x, y);
        const std::string start = fmt::format("the start, at {},{},", level_.start.x, level_.start.y);
        if (x < 0 || x > width_ || y >= height_ || y < -screen_height * level_.screen_count())
            mistakes_.add("start", place,
                          start +
                              " is outside the map. Give it in world pixels, in which y is negative above screen 1.");
        else if (terrain_.query(player_, place.screen).blocked)
            mistakes_.add("start", place,
                          fmt::format("{} is inside a wall. Move it, or clear room for the player's {} x {} pixels.",
                                      start, player_.width, player_.height));
        else if (const auto column = level_.is_free() ? std::nullopt : find_way_out()) // pits are usual there

            mistakes_.add("floor", TilePlace{0, *column, screen_rows - 1},
                          "there is no floor here, so the player can fall out of the level. Close the bottom of "
                          "screen 1.");
    }

    void check_goal(const Goal& goal) {
        const int top = -goal.screen * screen_height;
        const int left = std::max(goal.box.x, 0);
        const int right = std::min(goal.box.x + goal.box.width, width_ + 1);
        const int first = std::max(goal.box.y, -player_.height) + top;
        const int last = std::min(goal.box.y + goal.box.height, height_) + top;
        bool has_room = false;
        for (int y = first; y < last; ++y) {
            for (int x = left; x < right; ++x) {
                const Box box{x - player_.width / 2, y - player_.height / 2, player_.width, player_.height};
                if (terrain_.query(box, goal.screen).blocked) continue;
                has_room = true;
                if (has_footing(box) || has_moving_floors()) return;
            }
        }
        mistakes_.add("goal", place_of((left + right) / 2, std::clamp((first + last) / 2, top, top + height_ - 1)),
                      has_room ? "the goal has nowhere to stand, and only a grounded player wins. Put a ledge under "
                                 "it, so that the middle of the player is in its box."
                               : "the goal is inside a wall: the player fits nowhere in its box. Move it, or clear "
                                 "room.");
    }

    void check_characters(const nlohmann::json& characters) {
        for (std::size_t i = 0; characters.is_array() && i < characters.size(); ++i) {
            const nlohmann::json& character = characters[i];
            if (character.contains("near")) continue; // a sign or a figure may be anywhere
            const auto number = [&](const char* key) {
                return character.contains(key) && character[key].is_number() ? to_pixel(character[key].get<float>())
                                                                             : 1;
            };
            const int x = number("x"),
                      y = number("y") - (std::clamp(number("screen"), 1, screen_limit) - 1) * screen_height;
            const int row = (y + tile_size / 2) >> 3;
            if (terrain_.tile(x / tile_size, row).block == nullptr)
                mistakes_.add("character", place_of(x, y),
                              fmt::format("characters[{}] is in mid-air. Make its x and y those of the top of a ledge, "
                                          "in pixels: a tile is 8.",
                                          i));
        }
    }

private:
    /// The nearest tile to a world pixel.
    [[nodiscard]] TilePlace place_of(int x, int y) const {
        const int screen = screen_at(y, level_.screen_count());
        return {screen, std::clamp(x / tile_size, 0, level_.columns() - 1),
                std::clamp((y + screen * screen_height) / tile_size, 0, level_.rows() - 1)};
    }

    void check_teleport(TilePlace place, int target) {
        const auto is_empty = [&](int screen) {
            const auto first = level_.tiles.begin() + static_cast<std::ptrdiff_t>(tile_index(level_, {screen}));
            return std::all_of(first, first + screen_columns * screen_rows, [](MapTile tile) { return tile.empty(); });
        };
        const bool exists = target >= 1 && target <= level_.screen_count();
        if (exists && !is_empty(target - 1)) return;
        mistakes_.add(
            "teleport", place,
            fmt::format("the teleport leads nowhere: {}. Make its red the number of the screen that it "
                        "leads to.",
                        exists ? fmt::format("screen {} is empty", target)
                               : fmt::format("there is no screen {} in a map of {}", target, level_.screen_count())));
    }

    /// Props and mods' platforms are not tiles, and may come to be anywhere.
    [[nodiscard]] bool has_moving_floors() const {
        return level_.mod_data.size() > level_.mod_data.count("characters");
    }

    [[nodiscard]] bool has_footing(Box box) const {
        if ((box.y + box.height) % tile_size != 0) return false;
        for (int column = std::max(box.x, 0) / tile_size; column * tile_size < box.x + box.width; ++column)
            if (may_hold_up(terrain_.tile(column, (box.y + box.height) / tile_size))) return true;
        return false;
    }

    /// Floods the open space from the start with a box of the player's size in tiles. Gives the leftmost column at
    /// which the box leaves by the bottom.
    [[nodiscard]] std::optional<int> find_way_out() const {
        const int across = std::clamp((player_.width + tile_size - 1) / tile_size, 1, screen_columns);
        const int down = std::clamp((player_.height + tile_size - 1) / tile_size, 1, screen_rows);
        const int origin = (level_.screen_count() - 1) * screen_rows;
        const int rows = origin + screen_rows;

        // For each row of the box's top, a bit for each column of its left at which it fits and has yet to be visited.
        std::vector<std::uint64_t> open(rows, (std::uint64_t{1} << (screen_columns - across + 1)) - 1);
        for (int row = 0; row < rows; ++row) {
            std::uint64_t closed = 0;
            for (int column = 0; column < screen_columns; ++column)
                if (may_hold_up(terrain_.tile(column, row - origin))) closed |= std::uint64_t{1} << column;
            for (int i = 1; i < across; ++i) closed |= closed >> 1U;
            for (int top = std::max(row - down + 1, 0); top <= row; ++top) open[top] &= ~closed;
        }

        std::vector<std::pair<int, int>> frontier;
        const auto visit = [&](int column, int row) {
            if (column < 0 || row < 0 || row >= rows || (open[row] >> column & 1U) == 0) return;
            open[row] &= ~(std::uint64_t{1} << column);
            frontier.emplace_back(column, row);
        };
        visit(std::clamp(player_.x / tile_size, 0, screen_columns - across),
              std::max(player_.y + origin * tile_size, 0) / tile_size);
        std::optional<int> way_out;
        while (!frontier.empty()) {
            const auto [column, row] = frontier.back();
            frontier.pop_back();
            if (row == rows - 1) way_out = std::min(way_out.value_or(column), column);
            for (const int step : {-1, 1}) {
                visit(column + step, row);
                visit(column, row + step);
            }
        }
        return way_out;
    }

    const Level& level_;
    steeple::Terrain terrain_;
    Box player_;
    Mistakes& mistakes_;
    int width_ = terrain_.level().width, height_ = terrain_.level().height;
};

} // namespace

void check_geometry(const World& world, Mistakes& mistakes) {
    GeometryCheck check{world, mistakes};
    check.check_tiles();
    check.check_start();
    for (const Goal& goal : world.level()->goals) check.check_goal(goal);
    if (const auto& data = world.level()->mod_data; data.contains("characters"))
        check.check_characters(nlohmann::json::parse(data.at("characters")));
}

} // namespace steeple::host
