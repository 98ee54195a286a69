// Sprites that are typed as text, one character to a pixel.
#pragma once

#include <map>

#include <steeple/canvas.hpp>

namespace steeple::tower {

struct SpriteStyle {
    bool mirrored = false;
    /// Above 0 it is wider and lower; below, thinner and taller.
    float squash = 0;
    /// Draws it see-through and in shades of this colour.
    std::optional<Pixel> ghostly = {};
    /// It hangs from its feet.
    bool upside_down = false;
};

struct Sprite {
    int width = 0, height = 0;
    /// Row by row, with the outline.
    std::vector<std::optional<Pixel>> pixels;

    /// `feet` is the middle of the surface that it stands on.
    void draw(Canvas& canvas, Point feet, const SpriteStyle& style = {}) const;
};

class SpriteSheet {
public:
    /// Throws an Error that names the file and line if it is malformed or lacks one of the `needed` sprites.
    SpriteSheet(const std::filesystem::path& path, std::initializer_list<const char*> needed);

    [[nodiscard]] const Sprite& operator[](const std::string& name) const { return sprites_.at(name); }

private:
    std::map<std::string, Sprite> sprites_;
};

} // namespace steeple::tower
