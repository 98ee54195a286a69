// The characters that our own font lacks, from the /efont/ Unicode bitmap fonts.
#pragma once

#include <steeple/canvas.hpp>

#include <memory>
#include <optional>

namespace steeple::host {

struct Glyph {
    int advance = 0;
    /// From the top of a capital.
    std::vector<Point> dots;
};

/// Whether it is of the scripts of East Asia, whose characters are square and need a taller line.
constexpr bool is_wide(char32_t character) { return character >= 0x2E80; }

class PackagedFont {
public:
    PackagedFont();
    ~PackagedFont();

    /// Empty if the fonts lack it, or are not installed. They are read when they are first needed.
    std::optional<Glyph> find(char32_t character);

private:
    struct Faces;
    std::unique_ptr<Faces> faces_;
};

} // namespace steeple::host
