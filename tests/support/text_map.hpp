#pragma once

#include <string>
#include <vector>

namespace steeple::test {

/// The text of a level.txt whose last rows begin with `bottom_rows`, and whose other tiles are empty.
inline std::string text_map(const std::vector<std::string>& bottom_rows, std::size_t screens = 1) {
    std::string text;
    for (std::size_t row = bottom_rows.size(); row < 45 * screens; ++row) text += std::string(60, '.') + "\n";
    for (const std::string& row : bottom_rows) text += row + std::string(60 - row.size(), '.') + "\n";
    return text;
}

/// A floor of one kind of tile under the default start.
inline std::string floor_map(char tile = '#', std::size_t screens = 1) {
    return text_map(std::vector<std::string>(4, std::string(60, tile)), screens);
}

} // namespace steeple::test
