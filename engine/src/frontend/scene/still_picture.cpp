#include "frontend/scene/still_picture.hpp"

#include "frontend/scene/backdrop.hpp"
#include "frontend/scene/terrain_painter.hpp"

#include <steeple/colliders.hpp>

namespace steeple::host {
namespace {

/// The place nearest the middle of a goal where the player could stand, in its screen's pixels.
std::optional<Point> footing_in(const Terrain& terrain, const Goal& goal) {
    const Box box = goal.box;
    const int middle = std::clamp(box.x + box.width / 2, 0, screen_width);
    const auto solid = [&](int x, int row) {
        return has(terrain.tile(x / tile_size, row - goal.screen * screen_rows), trait::solid);
    };
    // The goal holds the middle of the hitbox, so the floor may be up to two tiles below it.
    const int last_row = std::min((box.y + box.height) / tile_size + 1, screen_rows);
    for (int away = 0; away < std::min(box.width / 2 + 1, screen_width); away += tile_size)
        for (const int x : {middle - away, middle + away})
            for (int row = std::max(box.y / tile_size, 0) + 2; row <= last_row; ++row)
                if (solid(x, row) && !solid(x, row - 1)) return Point{x, row * tile_size};
    return {};
}

} // namespace

void StillPicture::paint_foreground(Canvas& canvas, const World& world, const Theme& theme) const {
    for (const Goal& goal : world.level()->goals) {
        if (goal.screen != *screen_) continue;
        const Box box = goal.box;
        const Point feet = footing_in(world.terrain(), goal).value_or(Point{box.x + box.width / 2, box.y + box.height});
        for (const int radius : {56, 42, 28, 16}) canvas.disc({feet.x, feet.y - 22}, radius, rgb(0xFFE8A0), 0.09F);
        props_["goal"].draw(canvas, feet);
    }
    paint_terrain(canvas, world, theme, *screen_);
}

void StillPicture::update(const World& world, const Theme& theme, int screen) {
    bool changed = std::exchange(screen_, screen) != screen;
    if (changed) {
        paint_backdrop(backdrop_, theme, screen);
        blocks_.clear();
        // The rows just outside the screen decide where its edges are lit.
        for (int row = -2; row < screen_rows + 2; ++row)
            for (int column = 0; column < screen_columns; ++column)
                if (const char* block = world.terrain().tile(column, row - screen * screen_rows).block)
                    blocks_.try_emplace(block);
    }
    for (auto& [block, was_on] : blocks_) {
        const bool is_on = Colliders{world}.is_block_on(block);
        changed |= std::exchange(was_on, is_on) != is_on;
    }
    if (!changed) return;
    both_ = backdrop_;
    paint_foreground(both_, world, theme);
    matte_.reset();
}

void StillPicture::draw_terrain(Canvas& canvas, const World& world, const Theme& theme) {
    if (!matte_) {
        matte_.emplace().back().fill(whole_screen, rgb(0xFFFFFF));
        for (Canvas& ground : *matte_) paint_foreground(ground, world, theme);
    }
    const auto over = [](int on_black, int on_white, int behind) {
        return static_cast<std::uint8_t>(on_black + (on_white - on_black) * behind / 255);
    };
    canvas.each(whole_screen, [&](int x, int y, Pixel& pixel) {
        const Pixel dark = matte_->front().at(x, y);
        const Pixel light = matte_->back().at(x, y);
        pixel = {over(dark.red, light.red, pixel.red), over(dark.green, light.green, pixel.green),
                 over(dark.blue, light.blue, pixel.blue)};
    });
}

} // namespace steeple::host
