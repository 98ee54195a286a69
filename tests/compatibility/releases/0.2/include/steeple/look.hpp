// Painting a game's stock layers and menus pixel by pixel. For sprites and shapes a layer is simpler: see drawing.hpp.
#pragma once

#include <steeple/canvas.hpp>
#include <steeple/presentation.hpp>
#include <steeple/session.hpp>

namespace steeple {

/// What a frame shows.
struct Shot {
    const World& world;
    /// From 0.
    std::int32_t screen;
    /// In world pixels. The canvas is that large.
    Box view;
    const DrawList& list;
    /// The level's own pictures have shown its tiles, so the terrain has only its colliders left to draw.
    bool has_terrain_art;
    /// Whom the layer "ghost" is to draw.
    const Ghost* ghost = nullptr;
};

enum class MenuPart {
    /// All that is behind the title screen.
    title_picture,
    /// These three hang from the middle of their box's top edge.
    logo,
    finale,
    pointer,
    panel,
};

/// One is made for each world that is shown. It only reads the world. Whatever it does not draw has the plain look.
class Look {
public:
    virtual ~Look() = default;

    /// The world is new, or has moved along its timeline.
    virtual void settle(const World& /*world*/) {}
    /// After each tick that is seen.
    virtual void tick(const World& /*world*/) {}
    /// These two give whether they have drawn it. `frame` counts up.
    virtual bool draw(Canvas& /*canvas*/, StockLayer /*layer*/, const Shot& /*shot*/) { return false; }
    virtual bool draw_menu(Canvas& /*canvas*/, MenuPart /*part*/, Box /*box*/, int /*frame*/) { return false; }
    /// Where the middle of the title screen's words is.
    [[nodiscard]] virtual int title_x(int width) const { return width / 2; }
};

} // namespace steeple
