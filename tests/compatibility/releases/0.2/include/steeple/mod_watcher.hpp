// Keeps a session's mods in step with their files. docs/interface/reloading.md gives the rules.
#pragma once

#include <steeple/mod_loader.hpp>
#include <steeple/session.hpp>

namespace steeple {

namespace host {
class WatchedMods;
}

struct WatchedMod {
    ModStatus status;
    /// Absent if it has not been put in a world.
    std::optional<ModCategory> category;
    /// How many new builds have been taken on since the watcher was made.
    int reloads = 0;
};

/// Loads mods as `load_mods` does, but tries each new build in a child process first, opens none that is switched off,
/// and leaves off any that has ended the process before. While it exists, a mod that ends the process is noted in the
/// data folder. Have one at a time, and use it from one thread.
class ModWatcher {
public:
    ModWatcher(std::vector<ModFolder> folders, const std::filesystem::path& data_folder, ModChoices choices = {});
    ModWatcher(const ModWatcher&) = delete;
    ModWatcher& operator=(const ModWatcher&) = delete;
    ~ModWatcher();

    /// Those to start the session with, and later those that it runs.
    [[nodiscard]] const LoadedMods& mods() const;
    /// Everything found, by id.
    [[nodiscard]] std::vector<WatchedMod> list() const;

    /// Those of these mods that are installed, switched on or not. It is what `InstalledMods` asks for.
    std::vector<ModCode> installed(const std::set<std::string>& ids);

    /// Call it each frame, between ticks. Ten times a second it looks at the folders and at the remembered choices, and
    /// gives the session what has changed and come to rest. Returns lines to show the player.
    std::vector<std::string> update(Session& session);
    /// The same at once, for a caller who knows that the files are ready.
    std::vector<std::string> reload(Session& session);

private:
    std::unique_ptr<host::WatchedMods> state_;
};

/// Lets a mod that was left off for ending the process load again.
void pardon_mod(const std::filesystem::path& data_folder, const std::string& id);

} // namespace steeple
