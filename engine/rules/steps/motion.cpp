#include "steps/motion.hpp"

#include <steeple/colliders.hpp>

#include <cmath>

namespace steeple::rules {
namespace {

/// A query sees one screen each way, so the camera is brought along when a sweep would leave that.
void keep_in_view(BehaviourContext& context) {
    Body& body = context.body();
    const Box box = hitbox(body);
    const int count = context.level().screen_count;
    if (screen_at(box.y, count) > body.screen + 1 || screen_at(box.y + box.height - 1, count) < body.screen - 1)
        body.screen = screen_of(body, count);
}

} // namespace

void sweep_to(BehaviourContext context, Axis axis, float target) {
    Body& body = context.body();
    float& coordinate = along(body.position, axis);
    const auto size = static_cast<float>(axis == Axis::x ? body.width : body.height);
    // Outside the level there is nothing to meet, so that part of the way takes no time.
    const float low =
        (axis == Axis::x ? 0.0F : static_cast<float>((1 - context.level().screen_count) * screen_height)) - size;
    const float high = static_cast<float>(axis == Axis::x ? context.level().width : context.level().height);
    const float from = std::min(std::max(coordinate, low), high);
    const float distance = std::min(std::max(target, low), high) - from;
    const float stride = std::clamp(size, 1.0F, float{tile_size} / 2);

    for (float gone = stride; gone < std::abs(distance); gone += stride) {
        coordinate = from + std::copysign(gone, distance);
        keep_in_view(context);
        const Collision collision = context.query();
        add(body.collisions.pre_resolution, collision.overlaps);
        if (context.stops(axis, collision)) return;
    }
    coordinate = target;
    keep_in_view(context);
}

void move_to_free_place(BehaviourContext context) { Colliders{context.world()}.push_out(context.component()); }

bool moves_into(const Body& body, Contact contact) {
    constexpr auto unit = std::bit_cast<float>(0x3F3504F3U);
    const float x = body.last_velocity.x * static_cast<float>(contact.normal_x) * unit;
    const float y = body.last_velocity.y * static_cast<float>(contact.normal_y) * unit;
    return x + y < 0;
}

Vec2 along_slope(Vec2 velocity, Contact contact) {
    constexpr auto unit =
        std::bit_cast<float>(0x3F3504F4U); // one bit above the one in moves_into, as in the classic game
    const Vec2 tangent{static_cast<float>(contact.normal_y) * unit, static_cast<float>(-contact.normal_x) * unit};
    return tangent * (velocity.x * tangent.x + velocity.y * tangent.y);
}

} // namespace steeple::rules
