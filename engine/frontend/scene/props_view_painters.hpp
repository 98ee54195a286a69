// How props look. Only what can be stood on has a bright top.
#pragma once

#include "props/geometry.hpp"
#include "props/scenery.hpp"

#include <steeple/canvas.hpp>

namespace steeple::host {

/// A canvas that is drawn on in world pixels.
struct PropsCanvas {
    Canvas& canvas;
    /// The place of its top-left corner.
    Vec2 origin;
    std::int64_t clock;

    [[nodiscard]] Point pixel_of(Vec2 place) const {
        return {to_pixel(std::floor(place.x - origin.x)), to_pixel(std::floor(place.y - origin.y))};
    }
    /// Calls `shade(offset, pixel)` for each pixel within `reach` of `centre`. `offset` is from the centre to the
    /// pixel's middle, as something that is turned by `angle` sees it.
    template <class Shade>
    void around(Vec2 centre, float reach, float angle, const Shade& shade) const {
        const Point middle = pixel_of(centre);
        const int half = to_pixel(std::min(reach, float{screen_width})) + 2;
        const Vec2 across = physics::turned({1, 0}, angle);
        canvas.for_each_pixel({middle.x - half, middle.y - half, 2 * half + 1, 2 * half + 1}, [&](int x, int y,
                                                                                                  Pixel& pixel) {
            const Vec2 offset = Vec2{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F} - (centre - origin);
            shade(Vec2{physics::dot(across, offset), physics::cross(across, offset)}, pixel);
        });
    }
};

/// Five shades of a colour, from dark to light, with shadows that lean to violet and lights to yellow.
std::array<Pixel, 5> shades_of(Colour colour);

/// Both run through the points in turn.
void paint_chain(const PropsCanvas& target, std::span<const Vec2> points, Colour colour);
void paint_rope(const PropsCanvas& target, std::span<const Vec2> points, Colour colour);
/// The iron eye that something hangs from.
void paint_eye(const PropsCanvas& target, Vec2 place);

inline constexpr Colour iron_colour{112, 116, 138};
inline constexpr Colour hemp_colour{164, 132, 86};

void paint_scenery(const PropsCanvas& target, const physics::SceneryItem& item);
/// With their ropes, pins and stands.
void paint_solid_props(const PropsCanvas& target, const WorldView& world);

} // namespace steeple::host
