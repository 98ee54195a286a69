// The editor in a window, and the attempts that are played from it.
#pragma once

#include "frontend/editor/editor.hpp"
#include "frontend/input/pads.hpp"
#include "frontend/window/quit_signals.hpp"
#include "frontend/window/sfml_window.hpp"

namespace steeple::host {

Point editor_window_size();
/// Runs until the maker leaves it. True if the program was asked to end.
bool run_editor(Editor& editor, SfmlWindow& window, Pads& pads, const QuitSignals& signals);

} // namespace steeple::host
