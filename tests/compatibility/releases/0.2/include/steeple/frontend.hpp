// The window, drawing and sound. Link steeple::frontend to use them in the tower's look; game.hpp has them for a
// game of your own. docs/playing.md lists the keys and the menus.
#pragma once

#include <steeple/mod_watcher.hpp>

namespace steeple {

inline constexpr int scale_limit = 16;

/// What a session is opened with.
struct SessionSetup {
    SessionOptions options = {};
    /// That of the mods in `options`, if any.
    ModWatcher* watcher = nullptr;
};

struct PlayOptions {
    /// The window starts this many times 480 x 360, up to `scale_limit`. With 0 it is as the player has chosen.
    int scale = 0;
    /// Starts with the keys for rewind, savestates and going to a screen switched on.
    bool practice = false;
    bool inspector = false;
    bool muted = false;
    /// If given, rebuilt mods are reloaded during play. It must be the one that the session's mods came from.
    ModWatcher* watcher = nullptr;
    /// If given, the level is read again when its files change. It must be what `load_level` was given.
    std::filesystem::path level_path = {};
    /// Starts at the title screen, and not in play.
    bool title = false;
    /// If given, the menus can replace the session: by one of another level, or by one with other mods. They call this
    /// first, and from then on use only the watcher that it gives.
    std::function<SessionSetup()> set_up_session = {};
    /// Each holds levels, one to a folder, for the player to choose from. The last is the place for the player's own.
    std::vector<std::filesystem::path> level_folders = {};
};

/// Throws an Error that gives the cause and the cure if no window can be opened.
void require_display();

/// Plays the session in a window, and returns when that is closed, the player quits, or the process gets SIGINT,
/// SIGTERM or SIGHUP. The session has then been saved, and the player's options are in its data folder, if it has one.
/// Throws an Error if there is no display or an asset is bad.
void play(Session& session, const PlayOptions& options = {});

/// Writes the player's screen as a 480 x 360 PNG. Needs no display. Throws an Error if the world has no player.
void save_screenshot(const World& world, const std::filesystem::path& file);

} // namespace steeple
