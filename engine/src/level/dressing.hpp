// What a level shows and plays on each screen, besides its tiles and its three pictures. None of it is simulated, and
// no file is opened until its screen is shown.
#pragma once

#include <steeple/drawing.hpp>
#include <steeple/level.hpp>

#include <set>

namespace steeple::host {

/// From the back.
enum class Depth {
    /// Behind the terrain.
    sky,
    /// Behind the player.
    ground,
    /// Over the player, and behind the foreground.
    cover,
    front,
};

/// A picture of equal cells, which are shown in turn, row by row.
struct Flipbook {
    std::filesystem::path file;
    int columns = 1, rows = 1;
    /// For each cell. Without them each lasts as long as `cells_a_second` says.
    std::vector<float> seconds = {};
    float cells_a_second = 0;
};

struct Decoration {
    enum class Role {
        plain,
        /// It repeats along that axis, and moves at `speed`.
        band_across,
        band_down,
        /// It fades out while the player touches one of `triggers`, or itself if it has none.
        veil,
        /// It fades with the veil that it lies on.
        on_veil,
    };

    Flipbook pictures;
    Depth depth = Depth::ground;
    Role role = Role::plain;
    /// These two are in the screen's pixels.
    Vec2 corner = {};
    std::vector<Box> triggers = {};
    /// In pixels a second.
    float speed = 0;
    bool is_mirrored = false;
    bool starts_anywhere = false;
};

struct Precipitation {
    enum class Kind { rain, snow, ash, bubbles, sand };

    Kind kind = Kind::rain;
    /// These two are 1 for the usual.
    float density = 1, speed = 1;
    Depth depth = Depth::cover;
    /// It shows only where this picture is opaque. May be empty.
    std::filesystem::path mask = {};
};

struct ScreenSound {
    std::filesystem::path file;
    bool is_music = false;
    bool repeats = true;
    /// Coming back begins it again. Otherwise it goes on where it left off.
    bool restarts = true;
    float volume = 1;
    /// In seconds.
    float fade_in = 0, fade_out = 0;
};

struct ScreenDressing {
    /// From the back.
    std::vector<Decoration> decorations;
    std::vector<Precipitation> weather;
    /// One that does not repeat is played once in a run.
    std::vector<ScreenSound> sounds;
    bool shakes = false;
    /// The look of a puff of snow, from 0 to 3.
    std::optional<int> puff;

    [[nodiscard]] std::set<std::filesystem::path> pictures() const {
        std::set<std::filesystem::path> files;
        for (const Decoration& decoration : decorations) files.insert(decoration.pictures.file);
        for (const Precipitation& falling : weather)
            if (!falling.mask.empty()) files.insert(falling.mask);
        return files;
    }
};

struct Ending {
    Goal goal;
    std::filesystem::path picture = {}, music = {};
    /// A second picture, for a player who has that item.
    std::filesystem::path reward = {};
    std::string item = {};
};

struct Credit {
    std::string heading;
    std::vector<std::string> people;
};

struct Dressing {
    /// By screen, from 0.
    std::map<int, ScreenDressing> screens;
    /// Whether the sounds take the place of the game's ambience and music.
    bool has_soundtrack = false;
    std::filesystem::path title_music;
    std::optional<Rgba> title_colour;
    /// With any, the level's pictures are taken not to show its goals.
    std::vector<Ending> endings;
    std::vector<Credit> credits;
    /// The screen on which each area's name is shown, or -1, in the order of the climb. Empty if the level does not
    /// say.
    std::vector<std::pair<int, std::string>> announcements;
    /// The areas whose names are keys, and what to show for each.
    std::map<std::string, std::string> area_titles;

    /// What its files add to `Level::mod_data`.
    std::map<std::string, std::string> mod_data;
    /// Those that are read or named above, and the folders where more may appear.
    std::vector<std::filesystem::path> files, folders;
    /// A line for each file that is named and is not there.
    std::vector<std::string> missing;
};

inline const ScreenDressing* dressing_of(const Level& level, int screen) {
    return level.dressing && level.dressing->screens.contains(screen) ? &level.dressing->screens.at(screen) : nullptr;
}

/// What to show for an area's name.
inline const std::string& title_of(const Level& level, const std::string& area) {
    return level.dressing && level.dressing->area_titles.contains(area) ? level.dressing->area_titles.at(area) : area;
}

} // namespace steeple::host
