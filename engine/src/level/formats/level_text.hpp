// What the reader and the writer of level.txt share.
#pragma once

#include <steeple/level.hpp>

namespace steeple::host {

inline constexpr std::size_t legend_limit = 4096;

inline constexpr std::array<std::pair<std::string_view, MapTile>, 12> default_legend{{
    {".", MapTile{}},
    {"#", MapTile{{0, 0, 0}}},
    {"/", MapTile{{255, 0, 0}}},
    {"\\", MapTile{{255, 0, 0}}},
    {"=", MapTile{{0, 255, 255}}},
    {"*", MapTile{{255, 255, 0}}},
    {":", MapTile{{255, 106, 0}}},
    {"~", MapTile{{0, 170, 170}}},
    {"q", MapTile{{182, 255, 0}}},
    {"x", MapTile{{128, 128, 128}}},
    {"n", MapTile{{255, 255, 255}}},
    {"w", MapTile{{0, 255, 0}}},
}};

} // namespace steeple::host
