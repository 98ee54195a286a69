// The level as the simulation sees it: blocks, tiles and collision queries.
#pragma once

#include <steeple/object.hpp>

#include <algorithm>
#include <optional>
#include <span>

namespace steeple {

using Box = steeple_box;
using Collision = steeple_collision;
using Colour = steeple_colour;
using Goal = steeple_goal;
using Tile = steeple_tile;
using Touch = steeple_touch;

inline constexpr int tile_size = STEEPLE_TILE_SIZE;
inline constexpr int screen_columns = STEEPLE_SCREEN_COLUMNS;
inline constexpr int screen_rows = STEEPLE_SCREEN_ROWS;
inline constexpr int screen_width = STEEPLE_SCREEN_WIDTH;
inline constexpr int screen_height = STEEPLE_SCREEN_HEIGHT;

/// What a block is like; combine them with `|`. steeple/c/terrain.h explains the less obvious ones.
namespace trait {
inline constexpr std::uint32_t solid = STEEPLE_SOLID;
inline constexpr std::uint32_t supports_slopes = STEEPLE_SUPPORTS_SLOPES;
inline constexpr std::uint32_t slope = STEEPLE_SLOPE;
inline constexpr std::uint32_t slippery = STEEPLE_SLIPPERY;
inline constexpr std::uint32_t snowy = STEEPLE_SNOWY;
inline constexpr std::uint32_t sinking = STEEPLE_SINKING;
inline constexpr std::uint32_t liquid = STEEPLE_LIQUID;
inline constexpr std::uint32_t snapping = STEEPLE_SNAPPING;
inline constexpr std::uint32_t windless = STEEPLE_WINDLESS;
inline constexpr std::uint32_t marker = STEEPLE_MARKER;
inline constexpr std::uint32_t windy = STEEPLE_WINDY;
inline constexpr std::uint32_t exit = STEEPLE_EXIT;
} // namespace trait

/// Whether a Touch, a Tile or a screen has any of the traits.
template <class T>
constexpr bool has(const T& some, std::uint32_t traits) {
    return (some.traits & traits) != 0;
}

/// Truncates toward zero. Coordinates beyond 2^24, where floats skip pixels, stay there.
constexpr std::int32_t to_pixel(float coordinate) {
    constexpr std::int32_t limit = 1 << 24;
    if (coordinate * coordinate < float{limit} * float{limit}) [[likely]]
        return static_cast<std::int32_t>(coordinate);
    return coordinate > 0 ? limit : -limit;
}

/// The screen, from 0, that holds a row of pixels, or the nearest of the level's.
constexpr std::int32_t screen_at(std::int32_t y, std::int32_t screen_count) {
    return y >= 0 ? 0 : std::min((screen_height - 1 - y) / screen_height, screen_count - 1);
}

struct Block {
    /// Namespaced, as in "conveyor.left".
    std::string id = {};
    Colour colour = {};
    std::uint32_t traits = 0;
    /// Claims every colour whose channels lie between `colour` and this. The narrowest claim on a colour wins.
    std::optional<Colour> last_colour = {};
};

class Terrain {
public:
    explicit Terrain(steeple_world* world) : world_{world} {}

    /// Legal before the first tick.
    void define_block(const Block& block) const {
        const steeple_block plain{sizeof(steeple_block), block.id.c_str(), block.colour,
                                  block.last_colour.value_or(block.colour), block.traits};
        detail::call(world_, world_->terrain->define_block, &plain);
    }
    /// Gives every body, present and future, its own T, which is a BlockBehaviour. Legal before the first tick.
    template <class T, class... Arguments>
    void add_behaviour(const std::string& name, Arguments&&... arguments) const {
        WorldView{world_}.define_as<T>(name, std::forward<Arguments>(arguments)...);
        detail::call(world_, world_->bodies->add_to_every_body, name.c_str(), name.c_str());
    }

    /// The reference is good until a block is next defined.
    [[nodiscard]] const steeple_level& level() const { return *detail::call(world_, world_->terrain->level); }
    /// A tile's top is at y = 8 * row, so rows above the first screen are negative.
    [[nodiscard]] Tile tile(std::int32_t column, std::int32_t row) const {
        return detail::call(world_, world_->terrain->tile, column, row);
    }
    /// Looks at `screen` (from 0) and its two neighbours.
    [[nodiscard]] Collision query(Box box, std::int32_t screen) const {
        return detail::call(world_, world_->terrain->query, box, screen);
    }

    /// Turns a slope's tile, whatever its neighbours are. Each sign is -1 or 1. Legal before the first tick.
    void face_slope(std::int32_t column, std::int32_t row, std::int32_t normal_x, std::int32_t normal_y) const {
        detail::call(world_, world_->terrain->face_slope, column, row, normal_x, normal_y);
    }

    [[nodiscard]] std::string title() const { return detail::call(world_, world_->terrain->title); }
    [[nodiscard]] std::vector<steeple_area> areas() const {
        std::vector<steeple_area> all;
        do all.push_back(detail::call(world_, world_->terrain->area_at, static_cast<std::uint32_t>(all.size())));
        while (all.back().name != nullptr);
        all.pop_back();
        return all;
    }
    /// A file in the level's folder. A layer draws a picture there as "level:NAME".
    [[nodiscard]] std::optional<std::string_view> file(const std::string& name) const {
        std::uint32_t size = 0;
        const char* bytes = detail::call(world_, world_->terrain->file, name.c_str(), &size);
        return bytes != nullptr ? std::optional{std::string_view{bytes, size}} : std::nullopt;
    }
    [[nodiscard]] steeple_picture picture(const std::string& name) const {
        return detail::call(world_, world_->terrain->picture, name.c_str());
    }

private:
    steeple_world* world_;
};

inline Terrain WorldView::terrain() const { return Terrain{world_}; }

} // namespace steeple
