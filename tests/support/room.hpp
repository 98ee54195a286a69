// Small levels for tests, painted in pixels.
#pragma once

#include <steeple/steeple.hpp>

namespace steeple::test {

namespace paint {
inline constexpr Colour solid{0, 0, 0}, ice{0, 255, 255}, snow{255, 255, 0}, slope{255, 0, 0}, sand{255, 106, 0};
inline constexpr Colour fake{128, 128, 128}, water{0, 170, 170}, quark{182, 255, 0}, no_wind{255, 255, 255};
} // namespace paint

/// Starts with a solid floor whose top is at y = 328, under the default start.
class Room {
public:
    explicit Room(int screens = 1) {
        level.tiles.resize(static_cast<std::size_t>(screens) * screen_columns * screen_rows);
        fill({0, 328, screen_width, 32}, paint::solid);
    }
    /// `box` is in world pixels, in whole tiles. Without a colour it is cleared.
    Room& fill(Box box, std::optional<Colour> colour) {
        const int origin = (level.screen_count() - 1) * screen_rows;
        for (int y = box.y; y < box.y + box.height; y += tile_size)
            for (int x = box.x; x < box.x + box.width; x += tile_size)
                level.tiles.at((origin + y / tile_size) * screen_columns + x / tile_size) =
                    colour ? MapTile{*colour} : MapTile{};
        return *this;
    }
    Room& tile(int x, int y, Colour colour) { return fill({x, y, tile_size, tile_size}, colour); }
    [[nodiscard]] World world(const WorldOptions& options = {}) const { return World{level, options}; }

    Level level;
};

inline void hold(World& world, Buttons buttons, int ticks) {
    for (int i = 0; i < ticks; ++i) world.tick(buttons);
}

inline Ref<BodyComp> player_body(const WorldView& world) { return world.player()->get<BodyComp>(); }

/// Puts the player in the air.
inline Body& launch(World& world, Vec2 position, Vec2 velocity) {
    world.player()->respawn(position);
    Body& body = world.player()->body();
    body.grounded = false;
    body.velocity = velocity;
    return body;
}

inline std::vector<std::string> step_names(const Ref<BodyComp>& body) {
    std::vector<std::string> names;
    for (const auto& step : body->steps()) names.push_back(step->name());
    return names;
}

} // namespace steeple::test
