// The level in its real look. That is drawn on another thread, and until it is ready new tiles show as plain colours.
#pragma once

#include "frontend/editor/flights.hpp"
#include "frontend/editor/workbench.hpp"
#include "frontend/scene/scene.hpp"

#include <future>

namespace steeple::host {

inline constexpr Point swatch_size{24, 16};

struct PaletteEntry {
    std::string id;
    Colour colour;
    Canvas swatch{swatch_size.x, swatch_size.y};
};

/// The blocks that can be painted. Markers are left out, since they are set for a whole screen.
std::vector<PaletteEntry> palette_of(const Game& game, const Level& level, const WorldOptions& options);

class MapPictures {
public:
    MapPictures(Game game, WorldOptions options);

    /// Call it on each frame. `foot` is where to find the fan of jumps from.
    void update(const std::shared_ptr<const Level>& level, const MapView& view, std::optional<Point> foot);
    /// With `shows_tiles`, all tiles are tinted, for those that the look hides.
    void draw(Canvas& canvas, const Level& level, const MapView& view, bool shows_tiles) const;
    [[nodiscard]] const std::vector<Flight>& fan() const { return fan_; }
    /// Why the look cannot be drawn, if it cannot.
    [[nodiscard]] const std::string& trouble() const { return trouble_; }

private:
    /// As large as a screen, by row and column from the top left.
    using CellKey = std::pair<int, int>;
    struct Cell {
        std::shared_ptr<const Level> level;
        /// How many of the world's pixels go to one of the picture's.
        int shrink = 1;
        Canvas picture;
    };
    struct Work {
        std::shared_ptr<const Level> level;
        int shrink;
        std::vector<CellKey> keys;
        std::optional<Point> foot;
        std::map<CellKey, Cell> cells = {};
        std::vector<Flight> fan = {};
        std::string trouble = {};
    };

    /// Only this touches the scene and the world.
    Work perform(Work work);

    Scene scene_;
    WorldOptions options_;
    std::optional<World> world_;

    std::map<CellKey, Cell> cells_;
    std::vector<Flight> fan_;
    std::shared_ptr<const Level> done_level_;
    std::optional<Point> done_foot_;
    std::string trouble_;
    std::future<Work> job_;
};

} // namespace steeple::host
