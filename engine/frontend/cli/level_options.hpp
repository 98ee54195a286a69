// What the commands for map makers share.
#pragma once

#include "frontend/cli/setup.hpp"

#include <steeple/level_tools.hpp>

namespace steeple::cli {

/// Throws an Error unless it is "text", "strip" or "grid".
MapFormat parse_map_format(const std::string& word);

/// Throws an Error unless a level can have that many screens.
int parse_screen_count(std::int64_t screens);

/// Finds the mods that are on, and the bundled samples whether they are on or off.
ModFinder every_mod(const Setup& setup);

/// Prints the notes as messages, and the rest as the result.
void print_written_level(const WrittenLevel& written, bool json);

} // namespace steeple::cli
