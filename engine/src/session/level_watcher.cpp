#include <steeple/level_watcher.hpp>

#include "base/file_watch.hpp"
#include "level/dressing.hpp"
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
        const bool has_new_art = !art_files_.empty() && art_watch_.look(stamps_of(art_files_));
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
    /// Only reading a published map, or one from Tiled, tells which other files it has.
    void watch_art(const Level& level) {
        if (art_ == level.tile_art && dressing_ == level.dressing) return;
        art_ = level.tile_art;
        dressing_ = level.dressing;
        art_files_ = art_ ? art_->files : std::vector<fs::path>{};
        if (dressing_)
            for (const auto* list : {&dressing_->files, &dressing_->folders})
                art_files_.insert(art_files_.end(), list->begin(), list->end());
        art_watch_ = {stamps_of(art_files_), FileWatch::Files::together};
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
    std::shared_ptr<const Dressing> dressing_;
    std::vector<fs::path> art_files_;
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
