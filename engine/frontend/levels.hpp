// Where a game's levels are.
#pragma once

#include <steeple/game.hpp>

namespace steeple::host {

/// The folder or the map of that name among the game's own, if there is one.
std::optional<std::filesystem::path> find_level(const Game& game, const std::string& name);
/// In the order of play. Throws an Error if there are none.
std::vector<std::filesystem::path> levels_of(const Game& game);
/// Whether `level`, a folder or a map, is where that map is.
bool is_map_of(const std::filesystem::path& map, const std::filesystem::path& level);

} // namespace steeple::host
