// The window and its loop.
#pragma once

#include <steeple/frontend.hpp>
#include <steeple/game.hpp>

namespace steeple::host {

struct EditorSetup;

/// Does the work of `play`. There must be a display.
void run_window(const Game& game, Session& session, const PlayOptions& options);

/// Opens a window for the editor alone. There must be a display.
void run_editor_window(const EditorSetup& setup);

} // namespace steeple::host
