// Towers for testing and timing the solver.
#pragma once

#include <steeple/level.hpp>

namespace steeple::test {

enum class Difficulty {
    /// Ledges 32 to 80 pixels wide and up to 120 apart in height.
    fair,
    /// Ledges 8 to 32 pixels wide, but for ice and snow, up to 136 apart, and more of them that lead nowhere.
    cruel,
};

/// The same tower for the same arguments. Its screens take turns, in runs of three, at plain ledges, slopes, ice, wind
/// over snow, water and wind over stone. The goal is the highest ledge. Nothing but its proportions makes it climbable.
Level generate_tower(std::uint32_t seed, int screens, Difficulty difficulty = Difficulty::fair);

/// Writes a level whose tiles are all colours into a folder, with its start, its first goal, tunables and mods' data.
std::filesystem::path write_level(const Level& level, const std::filesystem::path& folder);

} // namespace steeple::test
