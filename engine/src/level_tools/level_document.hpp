// A level that is being edited, with undo. It knows of no window.
#pragma once

#include "level/formats/level_formats.hpp"

#include <steeple/canvas.hpp>

#include <nlohmann/json.hpp>

namespace steeple::host {

/// Places are in tiles from the top left of the whole map. Edits gather until `commit` makes one step of them.
class LevelDocument {
public:
    /// Takes up any unsaved work on this level that the folder `drafts` holds. Throws what `load_level` would.
    explicit LevelDocument(const std::filesystem::path& path, const std::filesystem::path& drafts = {});

    /// It is another pointer after each change.
    [[nodiscard]] std::shared_ptr<const Level> level() const;
    /// Its level.json.
    [[nodiscard]] const nlohmann::json& settings() const { return now_.settings; }
    [[nodiscard]] Point size() const { return {columns_, static_cast<int>(now_.tiles.size()) / columns_}; }
    [[nodiscard]] bool contains(Point place) const {
        return place.x >= 0 && place.y >= 0 && place.x < size().x && place.y < size().y;
    }
    /// Empty outside the map.
    [[nodiscard]] MapTile tile(Point place) const {
        return contains(place) ? now_.tiles[place.y * columns_ + place.x] : MapTile{};
    }
    /// How this map spells a block: a text map by its id if it is a mod's, and a picture by its colour.
    MapTile tile_for(const std::string& id, Colour colour);

    /// Does nothing outside the map.
    void paint(Point place, MapTile tile);
    /// These two throw an Error, and change nothing, if the level could then not be loaded.
    void set_settings(nlohmann::json settings);
    /// Gives each screen, from the lowest, the tiles and things of an old one or of none.
    void arrange_screens(std::vector<std::optional<int>> order);

    void commit();
    /// Drops the edits since the last `commit`.
    void roll_back();
    /// These give whether there was a step.
    bool undo();
    bool redo();

    [[nodiscard]] bool is_modified() const { return saved_at_ != done_; }
    [[nodiscard]] bool has_changed_on_disk() const;
    /// Writes the files that differ, whether or not they have changed on disk.
    void save();
    /// A job for any thread, which brings the draft up to date with the last step, or removes it if that is saved.
    [[nodiscard]] std::function<void()> draft_job() const;
    void discard_draft() const;

private:
    struct Content {
        std::vector<MapTile> tiles;
        nlohmann::json settings;
        /// For each screen, which one of the original it was.
        std::vector<std::optional<int>> origins;

        bool operator==(const Content&) const = default;
    };
    /// Applying it swaps it with the content, which makes it its own undoing. Its tiles stand for all but so many at
    /// each end.
    struct Step {
        std::size_t same_before, same_after;
        Content other;
    };
    struct Bytes {
        std::string map, settings;
    };
    struct Original;

    [[nodiscard]] Bytes on_disk() const;
    [[nodiscard]] Level level_of(const Content& content) const;
    void replace(Content content);
    void apply(Step& step);

    std::filesystem::path settings_file_, draft_file_;
    /// All that the map's folder gives but for its tiles and level.json.
    Level bare_;
    int columns_ = screen_columns;
    std::shared_ptr<const Original> original_;
    Content committed_, now_;
    mutable std::shared_ptr<const Level> level_;
    std::vector<Step> steps_;
    std::size_t done_ = 0;
    std::optional<std::size_t> saved_at_ = 0;
    /// Of the files as they were last read or written.
    std::string disk_checksum_;
};

/// Renumbers all that names a screen: the start, goals, areas, props, characters, entities and teleports. What was on a
/// lost screen goes.
void follow_screens(const Level& old, const std::vector<std::optional<int>>& order, std::vector<MapTile>& tiles,
                    nlohmann::json& settings);

} // namespace steeple::host
