// Paints scenery's marks.
#pragma once

#include "look/scenery.hpp"

#include <steeple/canvas.hpp>

namespace steeple::tower {

/// What inks mean on a screen.
struct Palette {
    /// From dark to light. Every third tone is one of these.
    std::array<Pixel, 5> ramp;
    Pixel glow;
    /// What the distance fades to.
    Pixel sky;

    /// An ink's colour, `steps` tones lighter.
    [[nodiscard]] Pixel colour(const Ink& ink, int steps = 0) const;
};

/// Where a piece is, and when.
struct Placement {
    Vec2 origin{};
    bool mirrored = false;
    /// How many screens have been climbed.
    float climb = 0;
    std::int64_t clock = 0;
};

/// For each pixel of a screen, the number of the last opaque mark on it.
using Cover = std::vector<std::uint16_t>;

class MarkPainter {
public:
    /// The canvas may be clear.
    MarkPainter(Canvas& canvas, const Palette& palette) : canvas_{canvas}, palette_{palette} {}

    /// A lamp paints nothing, and adds to `lights`.
    void paint(const Mark& mark, const Placement& place);
    /// Also records the mark's number where it is opaque.
    void paint_covering(const Mark& mark, const Placement& place, Cover& cover, std::uint16_t number);
    /// Leaves alone the pixels that a mark with a higher number covers.
    void paint_behind(const Mark& mark, const Placement& place, const Cover& cover, std::uint16_t number);

    [[nodiscard]] const std::vector<Light>& lights() const { return lights_; }

private:
    /// A stretch of a row to paint, out of the mark's whole stretch from `left` to before `right`.
    struct Span {
        int y, from, to, left, right;
    };

    void place_outline(const Mark& mark, const Placement& place);
    /// Gives the spans of the mark that are on the screen.
    const std::vector<Span>& scan(const Mark& mark, const Placement& place);
    template <class Shows>
    void fill(const Mark& mark, const Placement& place, const Shows& shows);

    Canvas& canvas_;
    Palette palette_;
    std::vector<Light> lights_;
    /// Of the mark in hand.
    Outline outline_;
    int top_ = 0, bottom_ = 0;
    /// Of the last mark that was not inside another, and of the last that was.
    std::vector<Span> outer_, inner_;
};

} // namespace steeple::tower
