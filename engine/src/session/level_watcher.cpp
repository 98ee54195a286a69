#include <steeple/level_watcher.hpp>

#include "base/file_watch.hpp"
#include "level/level_files.hpp"
#include "level/tile_art.hpp"

#include <utility>

namespace steeple {
namespace fs = std::filesystem;
namespace host {

class WatchedLevel {
public:
    WatchedLevel(fs::path level, LevelWatcher::Vet vet) : level_{std::move(level)}, vet_{std::move(vet)} {}

    bool has_new_files(const Level& shown) {
        if (!watch_.is_due()) return false;

        watch_art(shown);
        const bool has_new_art = art_ && art_watch_.look(stamps_of(art_->files));
        return watch_.look(scan()) || has_new_art;
    }

    bool reload(Session& session) {
        is_list_settled_ = false;
        watch_ = {scan(), FileWatch::Files::together};
        try {
            Level level = load_level(level_);
            if (vet_) vet_(level);
            session.set_level(std::move(level));
            watch_art(*session.world().level());
        } catch (const Error& refusal) {
            error = refusal.what();
            return false;
        }
        error.clear();
        return true;
    }

    std::string error;

private:
    /// Only reading a map from Tiled tells which other files it has.
    void watch_art(const Level& level) {
        if (std::exchange(art_, level.tile_art) != level.tile_art && art_)
            art_watch_ = {stamps_of(art_->files), FileWatch::Files::together};
    }

    /// Listing a full map's art takes much of a frame, so it is done only when a folder has changed, and once more in
    /// case it changed again within the same tick of the file system's clock.
    FileStamps scan() {
        FileStamps folders = stamps_of(folders_);
        const bool is_same = folders == folder_stamps_;
        if (!is_same || !is_list_settled_) {
            const LevelFiles listed{level_};
            files_ = listed.all();
            folders_ = listed.searched;
        }
        folder_stamps_ = std::move(folders);
        is_list_settled_ = is_same;
        return stamps_of(files_);
    }

    fs::path level_;
    LevelWatcher::Vet vet_;
    std::vector<fs::path> files_;
    std::vector<fs::path> folders_;
    FileStamps folder_stamps_;
    bool is_list_settled_ = false;
    FileWatch watch_{scan(), FileWatch::Files::together};
    std::shared_ptr<const TileArt> art_;
    FileWatch art_watch_{{}, FileWatch::Files::together};
};

} // namespace host

LevelWatcher::LevelWatcher(const fs::path& level, Vet vet)
    : state_{std::make_unique<host::WatchedLevel>(level, std::move(vet))} {}
LevelWatcher::~LevelWatcher() = default;

bool LevelWatcher::update(Session& session) {
    return state_->has_new_files(*session.world().level()) && state_->reload(session);
}
bool LevelWatcher::reload(Session& session) { return state_->reload(session); }
const std::string& LevelWatcher::error() const { return state_->error; }

} // namespace steeple
