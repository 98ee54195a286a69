// What a front end, or a test with no window, asks of a world: its mods' drawing, sounds and lines.
// All of it is legal between ticks only. A hook that fails is switched off, with a line in `World::take_reports`.
#pragma once

#include <steeple/drawing.hpp>
#include <steeple/sound.hpp>
#include <steeple/text.hpp>
#include <steeple/world.hpp>

#include <variant>

namespace steeple {

struct Image {
    std::int32_t width = 0, height = 0;
    /// Row by row, from the top.
    std::vector<Rgba> pixels;
};

/// A `thickness` of 0 fills the shape. Coordinates are within 2^24 of zero.
namespace figure {
struct Rectangle {
    Box box;
    Rgba colour;
    std::int32_t thickness;
};
struct Line {
    Vec2 from, to;
    Rgba colour;
    std::int32_t thickness;
};
struct Circle {
    Vec2 centre;
    float radius;
    Rgba colour;
    std::int32_t thickness;
};
struct Polygon {
    std::vector<Vec2> corners;
    Rgba colour;
    std::int32_t thickness;
};
struct Text {
    Vec2 position;
    std::string text;
    TextLook look;
};
/// Its `part` is inside the image, and not empty.
struct Sprite {
    Vec2 corner;
    std::shared_ptr<const Image> image;
    SpriteLook look;
};
} // namespace figure

using Figure =
    std::variant<figure::Rectangle, figure::Line, figure::Circle, figure::Polygon, figure::Text, figure::Sprite>;

/// The layers that a front end fills itself. The last three are anchors for mods, but for the front end's own HUD.
enum class StockLayer { backdrop, terrain, ghost, player, liquid, effects, world, hud, debug };

struct DrawnLayer {
    std::string name;
    Space space = Space::world;
    /// A stock layer has no figures.
    std::optional<StockLayer> stock = {};
    std::vector<Figure> figures = {};
};

struct DrawList {
    /// From the back, without those that are hidden or disabled.
    std::vector<DrawnLayer> layers;
    Flip view = Flip::none;
    Flip player = Flip::none;
    /// A sheet of frames to draw the hero from, in place of the game's.
    std::shared_ptr<const Image> player_sheet = {};
};

/// Runs each layer's hook for a picture of `screen`, from 0.
DrawList draw_frame(const World& world, std::int32_t screen);
/// The same for another view of it, in world pixels.
DrawList draw_frame(const World& world, std::int32_t screen, Box view);

/// Puts one through the filters. Empty if it is vetoed.
std::optional<Sound> filter_sound(const World& world, Sound sound);
std::optional<TextLine> filter_line(const World& world, TextLine line);

/// What mods have played or said since the last call, filtered. Only the latest 64 of each are kept.
std::vector<Sound> take_sounds(const World& world);
std::vector<TextLine> take_lines(const World& world);
/// Forgets those unfiltered, as after a seek.
void drop_sounds_and_lines(const World& world);

} // namespace steeple
