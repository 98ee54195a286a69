#include "props/body_contacts.hpp"

namespace steeple::host::physics {
namespace {

/// A standing body falls by one tick's gravity; from this speed it has landed.
constexpr float landing_speed = 1.5F;

/// The middle of what two spans share, or of the gap between them.
float middle_of_shared(int start, int length, int other_start, int other_length) {
    return static_cast<float>(std::max(start, other_start) + std::min(start + length, other_start + other_length)) / 2;
}

/// How far the box must rise to go `across` pixels past the collider: 0 if it is not in the way, and nothing if it is
/// too steep.
std::optional<int> rise_to_pass(Box box, int across, const Collider& collider) {
    const int highest = std::min(std::abs(across), company_reach) / 2 + 1;
    for (int rise = 0; rise <= highest; ++rise)
        if (!collider.overlaps(shifted(box, across, -rise))) return rise;
    return {};
}

} // namespace

std::optional<Press> press_of(const Body& body, Handle entity, const Prop& prop) {
    const Collider& collider = *prop.collider();
    const Box box = hitbox(body);
    const Box bounds = collider.bounds();
    const Vec2 came = body.last_velocity;
    if (collider.overlaps(box) || !std::isfinite(length_of(came))) return {};

    const int down = body.upside_down ? -1 : 1;
    const auto level_with = [&](int side) { return static_cast<float>(side > 0 ? box.y + box.height : box.y); };
    const float under = middle_of_shared(box.x, box.width, bounds.x, bounds.width);
    if (body.grounded && collider.overlaps(shifted(box, 0, down))) {
        const bool landed = came.y * gravity_sign(body) >= landing_speed;
        return Press{Press::Sort::ride, {under, level_with(down)}, landed ? came : Vec2{}, entity};
    }
    if (!has(collider.shape(), trait::solid)) return {};

    if (came.x != 0) {
        const int way = came.x > 0 ? 1 : -1;
        const Vec2 hand{static_cast<float>(way > 0 ? box.x + box.width : box.x),
                        std::max(level_with(-1), std::min(prop.now.motion.position.y, level_with(1)))};
        // The sideways move comes first, so it was made at the height that the body has since left.
        const int fallen = std::abs(came.y) < landing_speed ? 0 : to_pixel(came.y);
        if (body.grounded && fallen == 0 && !rise_to_pass(box, way, collider))
            return Press{Press::Sort::push, hand, {came.x, 0}, entity};
        if (!body.grounded && body.velocity.x * came.x <= 0 && collider.overlaps(shifted(box, way, -fallen)))
            return Press{Press::Sort::strike, hand, {came.x, 0}, entity};
    }
    const int rising = came.y < 0 ? -1 : 1;
    if (!body.grounded && rising != down && body.velocity.y * came.y <= 0 && collider.overlaps(shifted(box, 0, rising)))
        return Press{Press::Sort::strike, {under, level_with(rising)}, {0, came.y}, entity};
    return {};
}

void help_uphill(Body& body, const Collider& collider, Obstacles& obstacles) {
    if (!body.grounded || body.upside_down || !has(collider.shape(), trait::solid)) return;
    const Box box = hitbox(body);
    const int across = to_pixel(body.position.x + body.velocity.x) - box.x;
    const int rise = rise_to_pass(box, across, collider).value_or(0);
    if (rise > 0 && !obstacles.is_blocked(body, shifted(box, 0, -rise)) &&
        !obstacles.is_blocked(body, shifted(box, across, -rise)))
        body.position.y -= static_cast<float>(rise);
}

} // namespace steeple::host::physics
