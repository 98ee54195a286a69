// How an area looks. docs/art.md explains the members.
#pragma once

#include "look/scenery.hpp"

#include <steeple/level.hpp>

namespace steeple::tower {

/// The look of something solid.
struct Material {
    std::array<Pixel, 5> shades;
    std::array<Pixel, 2> top;
    Grain grain = Grain::brick;
};

/// What floats in the air where it does not snow.
enum class Motes : std::uint8_t { dust, fireflies, leaves, drips, snow, sparks };

using Pieces = std::vector<std::shared_ptr<const Piece>>;

struct Theme {
    std::string name;
    /// Five or more bands from the top. A screen shows five, and the climb slides them down.
    std::vector<Pixel> sky;
    std::array<Pixel, 5> tones;
    Pixel glow;
    Material stone;
    /// The colour of fake tiles.
    std::optional<Pixel> recess;
    /// How dark a shadow the terrain casts on the backdrop, from 0 to 1.
    float shadow = 0;
    Motes motes = Motes::dust;
    /// What ledges are dressed with.
    Pieces above, beneath, brackets;
    /// At least one.
    std::vector<Pieces> screens;
};

/// How one screen of a level looks.
struct ScreenLook {
    const Theme& theme;
    /// Into `Theme::screens`.
    std::size_t index = 0;
    /// How far up its area it is, from 0 to the theme's last index.
    float climb = 0;
    /// Scenery that comes round again is turned left for right.
    bool mirrored = false;
};

/// The themes of one file.
class Themes {
public:
    /// Throws an Error that names the file and line. A level's own file builds on the `stock` themes and scenery.
    explicit Themes(const std::filesystem::path& path, const Themes* stock = nullptr);

    /// An area takes the theme of its name; other areas, and screens in none, take this file's themes in turn.
    [[nodiscard]] ScreenLook setting_of(const Level& level, int screen) const;

private:
    [[nodiscard]] const Theme* find(std::string_view name) const;
    [[nodiscard]] Theme read_theme(const AssetSection& section) const;

    Scenery scenery_;
    std::vector<Theme> themes_;
    /// The stock themes, if this file is a level's.
    std::vector<Theme> inherited_;
};

} // namespace steeple::tower
