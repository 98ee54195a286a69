// The golden shapes of the menus: the logo, the bell and the pointer.
#pragma once

#include <string>

#include <steeple/canvas.hpp>

namespace steeple::tower {

/// A shape from menus.txt, enlarged with its corners cut, lit from above and outlined.
class MenuOrnaments {
public:
    /// Throws an Error that names the file if it lacks the shape.
    MenuOrnaments(const std::filesystem::path& file, const std::string& name, int scale);

    /// `at` is the middle of its top edge. `glint` is how far a band of light has crossed it, in pixels.
    void draw(Canvas& canvas, Point at, std::optional<int> glint = {}) const;

private:
    [[nodiscard]] bool has(int x, int y) const;
    [[nodiscard]] Pixel shade(int x, int y) const;

    int width_ = 0, height_ = 0;
    std::vector<bool> mask_;
};

void draw_gilded_panel(Canvas& canvas, Box box);

} // namespace steeple::tower
