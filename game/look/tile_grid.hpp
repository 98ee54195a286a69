// The tiles of one screen and a margin above and below it, sorted by how they are drawn.
#pragma once

#include <steeple/assets.hpp>
#include <steeple/level.hpp>

namespace steeple::tower {

/// How far the top of a screen is below the world's origin.
constexpr int screen_top(int screen) { return -screen * screen_height; }

enum class Role : std::uint8_t {
    air,
    /// It stops the player, or sand does.
    shaped,
    liquid,
    /// A fake tile, drawn as masonry behind the play.
    recessed,
    /// A mod's block that can be passed through.
    mist,
    /// It is switched off.
    off,
};

struct Cell {
    Tile tile{};
    Role role = Role::air;
    /// Whether its block is one of the engine's, which have looks of their own.
    bool stock = false;

    /// A solid that takes the theme's stone.
    [[nodiscard]] bool is_stone() const {
        return role == Role::shaped && stock && !has(tile, trait::slippery | trait::snowy | trait::sinking);
    }
};

class TileGrid {
public:
    /// In rows. It is as far as a tile's neighbours can change its look.
    static constexpr int margin = 4;

    /// A block that can be passed through, and has a picture among the assets, is left to that picture.
    TileGrid(const WorldView& world, int screen, const Assets& assets = {});

    /// `row` counts from the top of the screen. Beyond the margin and the level, the nearest cell repeats.
    [[nodiscard]] const Cell& at(int column, int row) const {
        return cells_[(std::clamp(row, -margin, screen_rows + margin - 1) + margin) * screen_columns +
                      std::clamp(column, 0, screen_columns - 1)];
    }
    [[nodiscard]] Role role(int column, int row) const { return at(column, row).role; }

    /// Whether one of its tiles has been switched on or off since it was made.
    [[nodiscard]] bool is_stale(const WorldView& world) const;

private:
    std::vector<Cell> cells_;
};

} // namespace steeple::tower
