// A map in the form that Jump King's are published in, with one of each file that Steeple reads.
#pragma once

#include <steeple/canvas.hpp>

#include <map>

namespace steeple::test {

/// Each of its pictures has a colour that no other has.
namespace salt_stair {
inline constexpr Pixel sky = rgb(0x283858), stone = rgb(0x8A7F70), cloud = rgb(0x5C7098), mist = rgb(0xC8D8E8),
                       vine = rgb(0x3C8C50), flame = rgb(0xFFA030), ember = rgb(0xFF5020), wall = rgb(0x5E4A3E),
                       plaque = rgb(0xD8C060), hermit = rgb(0x9060C0), mouth = rgb(0xFFE0F0), coin = rgb(0xD0D8DC),
                       boots = rgb(0x70787E), dawn = rgb(0xF0A070), reward = rgb(0x70C0A0);
/// In Hz.
inline constexpr double drips = 300, organ = 520, fanfare = 800, finale = 1100, overture = 1500;
} // namespace salt_stair

/// Its XML files' texts, by their paths. It has four screens, of which the third is the ending's.
const std::map<std::string, std::string>& published_map_xml();
/// Gives the folder back.
std::filesystem::path write_published_map(const std::filesystem::path& folder);

/// `boxes` are filled with the colour, and the rest is clear.
Image painted(int width, int height, Pixel colour, const std::vector<Box>& boxes);
/// PCM of 16 bits.
std::string sine_samples(double hz, double seconds, int channels = 1);

} // namespace steeple::test
