// The window and its loop.
#pragma once

#include <steeple/frontend.hpp>

namespace steeple::host {

/// Does the work of `play`. There must be a display.
void run_window(Session& session, const PlayOptions& options, const std::filesystem::path& assets);

} // namespace steeple::host
