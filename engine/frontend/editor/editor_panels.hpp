// The editor's panels. Call them within a frame of ImGui.
#pragma once

#include "frontend/editor/editor.hpp"

namespace steeple::host {

/// What the panels leave for the map.
Box room_for_map(Point window, int scale);
/// Their backgrounds and the blocks' pictures go on the canvas, which is as large as the window.
void show_panels(Editor& editor, Canvas& canvas, int scale);

/// The parts that edit level.json and the screens.
void show_thing_panel(Editor& editor);
void show_screen_panel(Editor& editor);
void show_level_panel(Editor& editor);

} // namespace steeple::host
