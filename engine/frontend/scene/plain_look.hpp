// How a game looks until it says otherwise: flat tiles in the colours of their blocks, and a hero to match.
#pragma once

#include "frontend/draw/font.hpp"

#include <steeple/game.hpp>

namespace steeple::host {

class PlainLook final : public Look {
public:
    /// Throws an Error if the game's hero has a bad picture, or a frame outside it.
    PlainLook(const Game& game, const Assets& assets, const Font& font);

    void settle(const World& world) override;
    void tick(const World& world) override;
    bool draw(Canvas& canvas, StockLayer layer, const Shot& shot) override;
    bool draw_menu(Canvas& canvas, MenuPart part, Box box, int frame) override;

private:
    void draw_terrain(Canvas& canvas, const Shot& shot) const;
    void draw_hero(Canvas& canvas, const Shot& shot) const;

    const Game& game_;
    const Font& font_;
    std::shared_ptr<const Image> hero_;
    steeple_pose pose_{};
    std::int64_t ticks_in_pose_ = 0;
};

/// A block that is switched off is faint.
void draw_plain_tile(Canvas& canvas, const Shot& shot, const Tile& tile);
/// It stands on the middle of the bottom edge.
void draw_flag(Canvas& canvas, Box goal);

} // namespace steeple::host
