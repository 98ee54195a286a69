#include <steeple/level_watcher.hpp>

#include "level/level_files.hpp"
#include "mods/file_watch.hpp"

namespace steeple {
namespace fs = std::filesystem;
namespace host {

class WatchedLevel {
public:
    explicit WatchedLevel(fs::path level) : level_{std::move(level)}, last_seen_{scan()}, tried_{last_seen_} {}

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
        tried_ = scan();
        try {
            session.set_level(load_level(level_));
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

    [[nodiscard]] Stamps scan() const {
        Stamps stamps;
        std::error_code ignored; // a file that cannot be examined has a stamp of its own, and loading says why
        for (const fs::path& file : LevelFiles{level_}.all())
            stamps[file.string()] = {fs::last_write_time(file, ignored), fs::file_size(file, ignored)};
        return stamps;
    }

    fs::path level_;
    Stamps last_seen_;
    /// As they were when they were last loaded or refused.
    Stamps tried_;
    std::chrono::steady_clock::time_point next_look_;
};

} // namespace host

LevelWatcher::LevelWatcher(const fs::path& level) : state_{std::make_unique<host::WatchedLevel>(level)} {}
LevelWatcher::~LevelWatcher() = default;

bool LevelWatcher::update(Session& session) { return state_->has_new_files() && state_->reload(session); }
bool LevelWatcher::reload(Session& session) { return state_->reload(session); }
const std::string& LevelWatcher::error() const { return state_->error; }

} // namespace steeple
