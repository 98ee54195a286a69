#include "frontend/scene/props_view_painters.hpp"

#include <steeple/noise.hpp>

namespace steeple::host {
namespace {

using physics::cross;
using physics::length_of;
using physics::turned;
using Shades = std::array<Pixel, 5>;

int pixel_of(float number) { return to_pixel(std::floor(number)); }

// Each of these gives the colour at an offset from the prop's middle, before it is turned. `half` is half its size.

Pixel crate_at(Vec2 offset, Vec2 half, const Shades& wood) {
    const float batten = std::clamp(std::floor(std::min(half.x, half.y) / 2.5F), 2.0F, 4.0F);
    const Vec2 inset = half - Vec2{std::abs(offset.x), std::abs(offset.y)};
    if (batten == 4 && pixel_of(inset.x) == 2 && pixel_of(inset.y) == 2) return wood[0];
    const float depth = std::min(inset.x, inset.y);
    if (depth < batten) return std::floor(inset.y) == batten ? wood[1] : wood[inset.y < batten ? 3 : 2];
    if (depth < batten + 1) return wood[0];
    const float from_brace = cross({half.x, -half.y}, offset) / length_of(half);
    if (std::abs(from_brace) < batten / 2) return wood[from_brace < -1 ? 3 : 2];
    if (from_brace > 0 && from_brace < batten / 2 + 1) return wood[0];
    return wrap(pixel_of(offset.x + half.x), 5) == 4 ? mix(wood[0], wood[1], 0.4F) : wood[1];
}

Pixel plank_at(Vec2 offset, Vec2 half, const Shades& wood) {
    const int from_end = pixel_of(half.x - std::abs(offset.x));
    if (from_end >= 4 && from_end <= 6) return shades_of(iron_colour)[from_end == 5 ? 2 : 1];
    const float grain = smooth_noise(pixel_of(offset.x), 11, pixel_of(offset.y + half.y));
    return grain < 0.3F ? mix(wood[1], wood[2], 0.4F) : wood[2];
}

/// A wheel, so that its turning shows.
Pixel circle_at(Vec2 offset, float radius, const Shades& shades) {
    const float away = length_of(offset);
    if (away < radius / 6 + 0.5F) return shades[0];
    if (away > radius * 0.7F) return shades[2];
    return std::min(std::abs(offset.x), std::abs(offset.y)) < radius / 8 ? shades[3] : shades[1];
}

Pixel plain_at(Vec2 offset, const Shades& shades) {
    const float grain = smooth_noise(pixel_of(offset.x), 7, pixel_of(offset.y / 2));
    return grain < 0.3F ? mix(shades[1], shades[2], 0.55F) : shades[2];
}

void paint_prop(const PropsCanvas& target, const Ref<Prop>& prop) {
    const auto collider = prop->collider();
    if (!collider) return;
    const Box bounds = collider->bounds();
    const int top = to_pixel(target.origin.y);
    if (bounds.y >= top + target.canvas.height() || bounds.y + bounds.height <= top) return;
    const PropShape shape = prop->shape();
    if (shape.look == PropLook::hidden) return;

    // The picture follows the collider, so that what is seen is what is stood on.
    const Shape outline = collider->shape();
    if (outline.corners.size() < 3) return;
    const Vec2 position = collider->position() - target.origin;
    const auto is_inside = [&](int x, int y) {
        const Vec2 point = Vec2{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F} - position;
        bool any_left = false;
        bool any_right = false;
        for (std::size_t i = 0; i < outline.corners.size(); ++i) {
            const Vec2 corner = outline.corners[i];
            const float side = cross(outline.corners[(i + 1) % outline.corners.size()] - corner, point - corner);
            any_left |= side < 0;
            any_right |= side > 0;
        }
        return any_left != any_right;
    };
    Vec2 across = turned({1, 0}, prop->motion().angle);
    Vec2 centre = position;
    Vec2 half{};
    if (!shape.corners.empty()) {
        const Vec2 own = shape.corners[1] - shape.corners[0];
        const Vec2 shown = outline.corners[1] - outline.corners[0];
        across = Vec2{physics::dot(own, shown), cross(own, shown)} * (1 / physics::dot(own, own));
        const Vec2 first = shape.corners[0];
        centre = position + outline.corners[0] - across * first.x - Vec2{-across.y, across.x} * first.y;
        for (const Vec2 corner : shape.corners)
            half = {std::max(half.x, std::abs(corner.x)), std::max(half.y, std::abs(corner.y))};
    }

    const Shades shades = shades_of(shape.colour);
    target.canvas.for_each_pixel(
        {bounds.x - to_pixel(target.origin.x), bounds.y - top, bounds.width, bounds.height},
        [&](int x, int y, Pixel& pixel) {
            if (!is_inside(x, y)) return;
            const Vec2 from_centre = Vec2{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F} - centre;
            const Vec2 offset{physics::dot(across, from_centre), cross(across, from_centre)};
            if (!is_inside(x, y - 1))
                pixel = shades[4];
            else if (!is_inside(x, y + 1) || !is_inside(x + 1, y))
                pixel = shades[0];
            else if (!is_inside(x - 1, y))
                pixel = shades[1];
            else if (shape.corners.empty())
                pixel = circle_at(offset, shape.radius, shades);
            else if (shape.look == PropLook::crate)
                pixel = crate_at(offset, half, shades);
            else
                pixel = shape.look == PropLook::plank ? plank_at(offset, half, shades) : plain_at(offset, shades);
        });
}

/// A trestle from a pin down to the floor, if there is one near. It is dim, since it is not solid.
void paint_stand(const PropsCanvas& target, const Terrain& terrain, Vec2 pin) {
    constexpr int tallest = 64;
    const auto is_floor = [&](int down) {
        const Tile tile =
            terrain.tile(pixel_of(pin.x / tile_size), pixel_of((pin.y + static_cast<float>(down)) / tile_size));
        return has(tile, trait::solid | trait::slope);
    };
    int height = 0;
    while (height <= tallest && !is_floor(height)) ++height;
    if (height > tallest) return;
    const Shades wood = shades_of({112, 80, 58});
    const Point top = target.pixel_of(pin);
    for (int down = 0; down < height; ++down) {
        const int spread = down / 2;
        if (down == height * 2 / 3 || down == height * 2 / 3 + 1)
            target.canvas.fill({top.x - spread, top.y + down, 2 * spread, 1}, wood[down == height * 2 / 3 ? 1 : 0]);
        for (const int x : {top.x - spread - 2, top.x + spread - 1}) {
            target.canvas.fill({x, top.y + down, 3, 1}, wood[1]);
            target.canvas.plot(x, top.y + down, wood[2]);
        }
    }
}

/// A plank that cannot turn hangs in a bridle, which shows why.
void paint_rope_joint(const PropsCanvas& target, const steeple_joint& rope, const Ref<Prop>& prop) {
    const PropShape shape = prop->shape();
    const float span = length_of(rope.to_anchor - rope.anchor);
    if (shape.upright && shape.look == PropLook::plank && !shape.corners.empty() && span > 1) {
        const float arm = std::max(std::abs(shape.corners[0].x) - 5.5F, 0.0F);
        const Vec2 ring = rope.anchor + (rope.to_anchor - rope.anchor) * std::min(44 / span, 0.5F);
        for (const float side : {-arm, arm})
            paint_rope(target, std::array{ring, rope.anchor + Vec2{side, 0}}, hemp_colour);
        paint_chain(target, std::array{ring, rope.to_anchor}, iron_colour);
        paint_eye(target, ring);
    } else {
        // Slack hangs in a curve of about the rope's length.
        constexpr int pieces = 12;
        const float slack = std::max(rope.length - span - 0.5F, 0.0F);
        const float sag = std::sqrt(3 * span * slack / 8) + slack / 4;
        std::array<Vec2, pieces + 1> points{};
        for (int i = 0; i <= pieces; ++i) {
            const float share = static_cast<float>(i) / pieces;
            points[i] =
                rope.to_anchor + (rope.anchor - rope.to_anchor) * share + Vec2{0, 4 * sag * share * (1 - share)};
        }
        paint_rope(target, points, hemp_colour);
    }
    paint_eye(target, rope.to_anchor);
}

} // namespace

void paint_solid_props(const PropsCanvas& target, const WorldView& world) {
    const Props props{world};
    std::vector<steeple_joint> joints = props.joints();
    std::erase_if(joints, [&](const steeple_joint& joint) {
        return Ref<Prop> { world, joint.prop } -> shape().look == PropLook::hidden;
    });
    for (const steeple_joint& joint : joints) {
        if (joint.type == STEEPLE_JOINT_ROPE)
            paint_rope_joint(target, joint, {world, joint.prop});
        else if (joint.to.id == 0 && Ref<Prop> { world, joint.prop } -> shape().look == PropLook::plank)
            paint_stand(target, world.terrain(), joint.to_anchor);
    }
    for (const Ref<Prop>& prop : props.all()) paint_prop(target, prop);
    for (const steeple_joint& joint : joints)
        if (joint.type == STEEPLE_JOINT_HINGE) paint_eye(target, joint.to_anchor);
}

} // namespace steeple::host
