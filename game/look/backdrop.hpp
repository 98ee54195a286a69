// What is behind the terrain: a banded sky, a theme's scenery for one screen, and its lamps.
#pragma once

#include "look/mark_painter.hpp"
#include "look/theme.hpp"

namespace steeple::tower {

/// The colours of a screen's scenery.
Palette palette_of(const ScreenLook& setting);

class Backdrop {
public:
    /// Paints what keeps still, once for each screen.
    void prepare(const ScreenLook& setting);
    /// Covers the canvas with that, and adds what moves.
    void draw(Canvas& canvas, std::int64_t clock) const;

    [[nodiscard]] const std::vector<Light>& lights() const { return lights_; }

private:
    struct Moving {
        Mark mark;
        std::uint16_t number;
    };

    Canvas still_;
    Cover cover_;
    std::vector<Moving> moving_;
    std::vector<Light> lights_;
    Palette palette_;
    Placement place_;
};

} // namespace steeple::tower
