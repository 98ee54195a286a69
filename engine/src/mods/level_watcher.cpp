#include <steeple/level_watcher.hpp>

#include "level/level_files.hpp"
#include "mods/file_watch.hpp"

namespace steeple {
namespace fs = std::filesystem;
namespace host {

class WatchedLevel {
public:
    WatchedLevel(fs::path level, LevelWatcher::Vet vet) : level_{std::move(level)}, vet_{std::move(vet)} {
        tried_ = last_seen_ = scan();
    }

    /// Editors save in several steps, so the files must be the same at two looks in a row, with no writer.
    bool has_new_files() {
        const auto now = std::chrono::steady_clock::now();
        if (now < next_look_) return false;
        next_look_ = now + std::chrono::milliseconds{100};
        const Stamps earlier = std::exchange(last_seen_, scan());
        if (last_seen_ == tried_ || last_seen_ != earlier) return false;
        return std::none_of(last_seen_.begin(), last_seen_.end(), [&](const auto& file) {
            const auto known = tried_.find(file.first);
            return (known == tried_.end() || known->second != file.second) && is_being_written(file.first);
        });
    }

    bool reload(Session& session) {
        is_list_settled_ = false;
        tried_ = scan();
        try {
            Level level = load_level(level_);
            if (vet_) vet_(level);
            session.set_level(std::move(level));
        } catch (const Error& refusal) {
            error = refusal.what();
            return false;
        }
        error.clear();
        return true;
    }

    std::string error;

private:
    using Stamps = std::map<std::string, std::pair<fs::file_time_type, std::uintmax_t>>;

    static Stamps stamp(const std::vector<fs::path>& paths) {
        Stamps stamps;
        std::error_code ignored; // a file that cannot be examined has a stamp of its own, and loading says why
        for (const fs::path& path : paths)
            stamps[path.string()] = {fs::last_write_time(path, ignored), fs::file_size(path, ignored)};
        return stamps;
    }

    /// Listing a full map's art takes much of a frame, so it is done only when a folder has changed, and once more in
    /// case it changed again within the same tick of the file system's clock.
    Stamps scan() {
        Stamps folders = stamp(folders_);
        const bool is_same = folders == folder_stamps_;
        if (!is_same || !is_list_settled_) {
            const LevelFiles listed{level_};
            files_ = listed.all();
            folders_ = listed.searched;
        }
        folder_stamps_ = std::move(folders);
        is_list_settled_ = is_same;
        return stamp(files_);
    }

    fs::path level_;
    LevelWatcher::Vet vet_;
    std::vector<fs::path> files_;
    std::vector<fs::path> folders_;
    Stamps folder_stamps_;
    bool is_list_settled_ = false;
    Stamps last_seen_;
    /// As they were when they were last loaded or refused.
    Stamps tried_;
    std::chrono::steady_clock::time_point next_look_;
};

} // namespace host

LevelWatcher::LevelWatcher(const fs::path& level, Vet vet)
    : state_{std::make_unique<host::WatchedLevel>(level, std::move(vet))} {}
LevelWatcher::~LevelWatcher() = default;

bool LevelWatcher::update(Session& session) { return state_->has_new_files() && state_->reload(session); }
bool LevelWatcher::reload(Session& session) { return state_->reload(session); }
const std::string& LevelWatcher::error() const { return state_->error; }

} // namespace steeple
