// Keeps a session's level in step with its files. docs/levels.md gives the rules.
#pragma once

#include <steeple/session.hpp>

namespace steeple {

namespace host {
class WatchedLevel;
}

/// Use it from the session's thread.
class LevelWatcher {
public:
    /// Throws an Error for a level that the program cannot show.
    using Vet = std::function<void(const Level&)>;

    /// `level` is the path that `load_level` was given. The files as they are now count as loaded.
    explicit LevelWatcher(const std::filesystem::path& level, Vet vet = {});
    LevelWatcher(const LevelWatcher&) = delete;
    LevelWatcher& operator=(const LevelWatcher&) = delete;
    ~LevelWatcher();

    /// Call it each frame, between ticks. Ten times a second it looks at the map, the settings and the art, and gives
    /// the session a level that has changed and come to rest. True if it did, which replaces the session's world.
    bool update(Session& session);
    /// The same at once, for a caller who knows that the files are ready.
    bool reload(Session& session);

    /// Why the files cannot be played as they are, while the session keeps the last good level. Otherwise empty.
    [[nodiscard]] const std::string& error() const;

private:
    std::unique_ptr<host::WatchedLevel> state_;
};

} // namespace steeple
