// Where the files of a mod, and of the game round it, are.
#pragma once

#include <steeple/level.hpp>
#include <steeple/mod_code.hpp>
#include <steeple/world.hpp>

#include <filesystem>
#include <vector>

namespace steeple::host {

/// The mod, as one that is built into a game: its files are the game's, which a level or another mod may replace.
ModCode with_games_assets(ModCode mod, const std::filesystem::path& assets);
/// Those whose files take the place of the game's: the level's, if there is one, and then the mods'.
std::vector<std::filesystem::path> replacement_folders(const Level* level, const std::vector<ModCode>& mods);

/// Has the pictures that the world's layers draw read again.
void forget_image_files(const World& world);

} // namespace steeple::host
