// Where Steeple keeps things. None of these depends on the current directory.
#pragma once

#include <filesystem>
#include <optional>

namespace steeple {

/// For saves, settings and the player's mods: `$XDG_DATA_HOME/steeple`, or else `~/.local/share/steeple`.
/// On Windows it is `%APPDATA%\steeple`. It may not exist yet.
std::filesystem::path user_data_folder();

/// The source tree, if this program is running from the build tree that it was built in.
std::optional<std::filesystem::path> checkout_folder();

/// Where `assets`, `cmake` and `templates` are: the program's folder if it has `assets`, or else `../share/steeple`
/// from there, or else that of the Steeple that the program was built against.
std::filesystem::path home_folder();
inline std::filesystem::path assets_folder() { return home_folder() / "assets"; }
inline std::filesystem::path sample_level_folder() { return assets_folder() / "levels" / "tower"; }

/// The sample mods: `mods` in the build tree or beside the program, or `lib/steeple/mods` of an installed tree.
std::filesystem::path bundled_mods_folder();

} // namespace steeple
