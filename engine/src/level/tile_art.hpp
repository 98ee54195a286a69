// The pictures of a map from Tiled, as the front end draws them.
#pragma once

#include <steeple/presentation.hpp>

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace steeple::host {

struct TileArt {
    /// The bits of a cell above its tile's number, as Tiled has them.
    static constexpr std::uint32_t flipped_x = 1U << 31U, flipped_y = 1U << 30U, flipped_diagonally = 1U << 29U;
    static constexpr std::uint32_t number_bits = (1U << 28U) - 1;

    struct Tile {
        std::shared_ptr<const Image> image;
        /// It is inside the image.
        Box part{};
        /// From the bottom-left corner of its cell to its own.
        Vec2 offset{};
        /// The tiles that it shows in turn, each with its milliseconds.
        std::vector<std::pair<std::uint32_t, int>> frames = {};
    };

    /// Of cells, or of one image.
    struct Layer {
        Vec2 offset{};
        Vec2 parallax{1, 1};
        float opacity = 1;
        /// It covers the player.
        bool is_in_front = false;
        std::vector<std::uint32_t> cells = {};
        std::shared_ptr<const Image> image = {};
        bool repeats_x = false, repeats_y = false;
    };

    int columns = 0, rows = 0;
    /// Of a cell, in pixels.
    int cell_width = 0, cell_height = 0;
    /// How far a tile may reach beyond its cell.
    int overhang = 0;
    /// The place of the map's top edge, in world pixels.
    int top = 0;
    /// With the middle of the view here, no layer is shifted.
    Vec2 parallax_origin{};
    std::optional<Rgba> background;
    std::map<std::uint32_t, Tile> tiles;
    /// From the back.
    std::vector<Layer> layers;
    /// The tilesets and the images.
    std::vector<std::filesystem::path> files;
};

} // namespace steeple::host
