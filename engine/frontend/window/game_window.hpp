// The window and its loop.
#pragma once

#include <steeple/frontend.hpp>
#include <steeple/game.hpp>

namespace steeple::host {

/// Does the work of `play`. There must be a display.
void run_window(const Game& game, Session& session, const PlayOptions& options);

} // namespace steeple::host
