// The window, drawing and sound. Link steeple::frontend to use them. docs/playing.md lists the keys.
#pragma once

#include <steeple/mod_watcher.hpp>

namespace steeple {

inline constexpr int scale_limit = 16;

struct PlayOptions {
    /// The window starts this many times 480 x 360, up to `scale_limit`. 0 fits it to the desktop.
    int scale = 0;
    /// Starts with the keys for rewind, savestates and going to a screen switched on.
    bool practice = false;
    bool inspector = false;
    bool muted = false;
    /// If given, rebuilt mods are reloaded during play. It must be the one that the session's mods came from.
    ModWatcher* watcher = nullptr;
};

/// Throws an Error that gives the cause and the cure if no window can be opened.
void require_display();

/// Plays the session in a window, and returns when that is closed, Escape is pressed, or the process gets SIGINT,
/// SIGTERM or SIGHUP. The session has then been saved. Throws an Error if there is no display or an asset is bad.
void play(Session& session, const PlayOptions& options = {});

/// Writes the player's screen as a 480 x 360 PNG. Needs no display. Throws an Error if the world has no player.
void save_screenshot(const World& world, const std::filesystem::path& file);

} // namespace steeple
