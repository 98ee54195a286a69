// A screen's wind and teleports, which the map keeps as tiles of special colours.
#pragma once

#include "level_tools/level_document.hpp"

namespace steeple::host {

enum class Marker { wind, left_exit, right_exit };

/// A wind's kind, or the number of the screen that an exit leads to.
std::optional<int> marker_on(const Level& level, int screen, Marker marker);
/// It takes the place of an earlier one, or of an empty tile. Throws an Error if there is neither.
void set_marker(LevelDocument& document, int screen, Marker marker, std::optional<int> value);

} // namespace steeple::host
