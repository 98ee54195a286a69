// The readers behind `load_level`. Each throws an Error that begins with `source`.
#pragma once

#include <steeple/level.hpp>

namespace steeple::host {

/// A map from the bytes of a PNG, laid out as a grid or a strip.
Level parse_level_png(std::string_view bytes, const std::string& source);

/// Applies the text of a `level.json` to a level that has its tiles.
void apply_level_json(Level& level, std::string_view text, const std::string& source);

} // namespace steeple::host
