// All that Steeple knows of Jump King's files and mods is in this folder, and the rest reaches it through this header
// and xnb.hpp. docs/published-maps.md says which of it has been seen in real files.
#pragma once

#include "level/formats/level_formats.hpp"

#include <steeple/input_file.hpp>

namespace steeple::host::published {

/// These apply a file's text to a level that has its tiles. Each throws an Error that begins with the file's name.
void apply_settings(LevelReading& reading, std::string_view text, const std::string& source);
void apply_locations(LevelReading& reading, std::string_view text, const std::string& source);

/// Gives the level its dressing, characters, items and blocks' settings, if the folder has any. A bad file only adds to
/// the level's warnings.
void dress(Level& level, const std::filesystem::path& folder);

/// A mod of Jump King's.
struct BlockMod {
    const char* name;
    /// Ours that has the block. Null if none has.
    const char* counterpart;
};
/// Null for a colour that is not known to be a mod's.
const BlockMod* mod_of(Colour colour);
/// A line for each mod that some of the colours need. Each comes with its block's id, or "" if nothing claims it.
std::vector<std::string> describe_missing_mods(const std::vector<std::pair<Colour, std::string>>& claims);

/// What B and S press in an input file.
inline constexpr auto boots_button = "jk_items.boots", ring_button = "jk_items.ring";
/// The other settings that a speedrun may have been made for, likeliest first: values as --set takes them, by tunable.
std::vector<std::map<std::string, std::string>> run_variants(const InputFile& inputs);

} // namespace steeple::host::published
