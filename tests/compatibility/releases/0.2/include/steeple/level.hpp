// Levels as their files give them, before any block has claimed a colour. docs/levels.md gives the formats.
#pragma once

#include <steeple/terrain.hpp>

#include <filesystem>
#include <map>
#include <optional>

namespace steeple {

namespace host {
struct Dressing;
struct LevelScripts;
struct TileArt;
} // namespace host

inline constexpr int screen_limit = 1024;

/// One tile of a map: empty, a colour, or a block that a text map names.
class MapTile {
public:
    constexpr MapTile() = default;
    constexpr explicit MapTile(Colour colour)
        : bits_{coloured | std::uint32_t{colour.red} << 16U | std::uint32_t{colour.green} << 8U | colour.blue} {}
    /// `index` is into `Level::named_blocks`.
    static constexpr MapTile named(std::uint16_t index) {
        MapTile tile;
        tile.bits_ = index + 1U;
        return tile;
    }

    [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
    [[nodiscard]] constexpr bool has_colour() const { return (bits_ & coloured) != 0; }
    [[nodiscard]] constexpr Colour colour() const {
        return {static_cast<std::uint8_t>(bits_ >> 16U), static_cast<std::uint8_t>(bits_ >> 8U),
                static_cast<std::uint8_t>(bits_)};
    }
    [[nodiscard]] constexpr std::uint32_t name_index() const { return bits_ - 1; }
    /// Equal for equal tiles.
    [[nodiscard]] constexpr std::uint32_t key() const { return bits_; }
    bool operator==(const MapTile&) const = default;

private:
    static constexpr std::uint32_t coloured = 1U << 24U;
    std::uint32_t bits_ = 0;
};

/// A run of screens with a name, such as "The Cistern". Screens count from 0 here.
struct Area {
    std::string name;
    int first_screen = 0;
    int last_screen = 0;
};

/// A map's own pictures of one screen, back to front: 480 x 360 PNG or XNB files. Any may be empty.
struct ScreenArt {
    std::filesystem::path background;
    std::filesystem::path midground;
    std::filesystem::path foreground;
};

struct Level {
    std::string title;
    /// The map that it was read from, if any.
    std::filesystem::path source;
    /// Row by row from the top of the highest screen, `columns()` to a row and `rows()` to a screen.
    std::vector<MapTile> tiles;
    std::vector<std::string> named_blocks;
    /// Colours whose block the level chooses, whoever claims them: from a tile's `key` to an index into `named_blocks`.
    std::map<std::uint32_t, std::uint32_t> named_colours;
    Vec2 start{231, 302};
    Vec2 start_velocity{};
    /// Whether the player starts as if on the ground, where the level says.
    std::optional<bool> start_grounded;
    std::vector<Goal> goals;
    std::vector<Area> areas;
    /// By screen, from 0.
    std::map<int, ScreenArt> art;
    /// The ids of the mods that the level is made for.
    std::vector<std::string> required_mods;
    std::map<std::string, float> tunables;
    /// JSON text, by the id of the mod that it is for. level.json's "props", "characters" and "entities" are
    /// under those names.
    std::map<std::string, std::string> mod_data;
    /// The width of a free level, which is one screen of any size. 0 for a classic one.
    int free_columns = 0;
    /// `start` is that of a hitbox of 18 x 26. A player of another size starts with its feet in the same place.
    bool starts_by_feet = false;
    std::string author, description;
    /// What was passed over in reading it. A world reports these.
    std::vector<std::string> warnings;
    /// The pictures of a Tiled map.
    std::shared_ptr<const host::TileArt> tile_art;
    /// The mods of its folder `scripts`.
    std::shared_ptr<const host::LevelScripts> scripts;
    /// What a published map shows and plays besides its screens' pictures.
    std::shared_ptr<const host::Dressing> dressing;

    /// The area that holds a screen, or null.
    [[nodiscard]] const Area* area_of(int screen) const {
        for (const Area& area : areas)
            if (screen >= area.first_screen && screen <= area.last_screen) return &area;
        return nullptr;
    }
    [[nodiscard]] bool is_free() const { return free_columns > 0; }
    /// The size of one screen, in tiles.
    [[nodiscard]] int columns() const { return is_free() ? free_columns : screen_columns; }
    [[nodiscard]] int rows() const { return is_free() ? static_cast<int>(tiles.size()) / free_columns : screen_rows; }

    [[nodiscard]] int screen_count() const {
        return is_free() ? 1 : static_cast<int>(tiles.size()) / (screen_columns * screen_rows);
    }
};

/// Reads a level from its folder, its zip or its map. Throws an Error that names the file, the cause and the cure.
Level load_level(const std::filesystem::path& path);

/// Reads a map in the format of `level.txt`. `source` names it in errors.
Level parse_level_text(std::string_view text, const std::string& source = "level.txt");

} // namespace steeple
