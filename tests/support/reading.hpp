// Reading the words in a picture.
#pragma once

#include "support/pictures.hpp"

namespace steeple::test {

/// Where the game's font spells the text, in any one colour: the top left corner of its line.
std::optional<Point> find_text(const Picture& picture, const std::string& text, int scale = 1);
inline bool shows(const Picture& picture, const std::string& text, int scale = 1) {
    return find_text(picture, text, scale).has_value();
}

} // namespace steeple::test
