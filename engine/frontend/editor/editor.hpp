// The editor, but for its window and its panels. docs/editor.md is the guide.
#pragma once

#include "base/file_watch.hpp"
#include "frontend/editor/map_pictures.hpp"
#include "frontend/editor/overlays.hpp"

namespace steeple::host {

struct EditorSetup {
    Game game;
    /// One that `editable_level` has given.
    std::filesystem::path level;
    /// Without the level's own scripts.
    WorldOptions world;
    std::filesystem::path data;
};

class Editor {
public:
    /// Throws an Error if the level cannot be loaded.
    explicit Editor(EditorSetup given);
    Editor(const Editor&) = delete;
    /// Leaves any unsaved work for the next time.
    ~Editor();

    void handle(const WindowEvent& event);
    /// Starts and collects the work in the background. It never waits.
    void update();
    void draw_map(Canvas& canvas) const;

    /// Runs an edit. One that is refused is undone, and `message` says why.
    void attempt(const std::function<void()>& edit);
    /// If the files have changed on disk it only asks, unless it is told to overwrite them. False if it has not saved.
    bool save(bool overwrites = false);
    /// Gives up all unsaved work, and the history, for what is on disk.
    void reload();
    /// Saves, and zips the level beside its folder.
    void pack();

    const EditorSetup setup;
    LevelDocument document;
    Workbench bench{document};
    Font font;
    std::vector<PaletteEntry> palette;
    std::vector<Placeable> placeables;
    std::vector<std::string> themes;
    Insight insight{setup.world};
    MapPictures pictures{setup.game, setup.world};
    Overlays overlays;
    std::vector<Vec2> trail;
    std::string message;
    /// The files have changed on disk, and the maker has yet to say which version to keep.
    bool has_conflict = false;
    /// For the window: to play from the cursor, and to close.
    bool wants_to_play = false, wants_to_leave = false;

private:
    void read_catalogue();
    void on_key(const std::string& position);
    void keep_draft();
    void watch_files();
    [[nodiscard]] FileStamps stamps() const;

    DeviceLayout layout_;
    FileWatch watch_{stamps(), FileWatch::Files::together};
    /// What the draft holds, and whether that was unsaved.
    std::pair<std::shared_ptr<const Level>, bool> drafted_;
    std::future<void> draft_job_;
};

} // namespace steeple::host
