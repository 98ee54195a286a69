// The tilesets of a map from Tiled.
#pragma once

#include "level/formats/tiled_values.hpp"
#include "level/tile_art.hpp"

namespace steeple::host::tiled {

class Tilesets {
public:
    /// It puts the pictures, and the names of the files that it reads, in `art`.
    Tilesets(TileArt& art, std::vector<std::string>& warnings) : art_{art}, warnings_{warnings} {}

    /// `entry` is one of the map's, which has the tileset or names its file.
    void add(const json& entry, const std::filesystem::path& map);
    /// The "image" of a tileset, a tile or a layer that is in `file`.
    std::shared_ptr<const Image> image_of(const json& holder, const std::filesystem::path& file);
    /// What the tileset says of a cell's tile: an empty object, for most.
    [[nodiscard]] const json& entry_of(std::uint32_t cell) const;

private:
    std::filesystem::path find(const json& name, const std::filesystem::path& from);
    void add_tiles(const json& tileset, std::uint32_t first, const std::filesystem::path& file);
    void add_tile(std::uint32_t number, const TileArt::Tile& tile);

    TileArt& art_;
    std::vector<std::string>& warnings_;
    std::map<std::uint32_t, json> entries_;
    std::int64_t pixels_ = 0;
};

} // namespace steeple::host::tiled
