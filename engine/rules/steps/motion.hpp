// The ways in which the stock steps move a body against the terrain.
#pragma once

#include <steeple/player.hpp>

#include <cmath>

namespace steeple::rules {

// The rare ways take the context by value, which lets the steps that call them keep it in registers.

/// Moves along an axis to `target`, or into the first thing that stops the body. What it passes joins the
/// pre-resolution collisions.
void sweep_to(BehaviourContext context, Axis axis, float target);

/// Puts the body at the nearest position inside the level where nothing blocks it.
void move_to_free_place(BehaviourContext context);

inline float& along(Vec2& vector, Axis axis) { return axis == Axis::x ? vector.x : vector.y; }

/// Adds `move` along an axis. With `sweep`, a move longer than the hitbox is swept.
inline void advance(const BehaviourContext& context, Axis axis, float move, const Tunable& sweep) {
    Body& body = context.body();
    float& coordinate = along(body.position, axis);
    if (std::abs(move) > static_cast<float>(axis == Axis::x ? body.width : body.height) && sweep.is_on()) [[unlikely]]
        sweep_to(context, axis, coordinate + move);
    else
        coordinate += move;
}

/// What the stock steps need to know of a collision.
struct Contact {
    explicit Contact(const Collision& collision)
        : traits{collision.held.traits}, blocked{collision.blocked}, sloped{collision.sloped},
          normal_x{collision.normal_x}, normal_y{collision.normal_y} {}

    std::uint32_t traits;
    /// With `blocked` these four lie as in a Collision, and are copied as one word.
    bool blocked, sloped;
    std::int8_t normal_x, normal_y;
};

/// Takes a stopped body back, pixel by pixel against its velocity, until it is free. Gives the contact at the last
/// position that was stopped, which is at first `contact`.
template <Axis axis>
[[gnu::always_inline]] inline Contact back_off(const BehaviourContext& context, Contact contact) {
    constexpr int patience = 3 * (axis == Axis::x ? screen_width : screen_height);
    Body& body = context.body();
    float& coordinate = along(body.position, axis);
    const float began = std::trunc(coordinate);
    const float down = axis == Axis::y ? gravity_sign(body) : 1;
    const float stride = along(body.velocity, axis) * down > 0 ? -down : down;

    coordinate = began;
    for (int moved = 0; moved < patience; ++moved) {
        coordinate += stride;
        const Collision& collision = context.peek();
        // `stops` may overwrite the collision. Nearly always there is nothing to ask it, and so nothing to copy.
        if (!collision.blocked && (collision.held.blocks | collision.collider.id) == 0) [[likely]]
            return contact;
        const Contact here{collision};
        if (!context.stops(axis, collision)) return contact;
        contact = here;
    }
    coordinate = began;
    move_to_free_place(context);
    return contact;
}

/// The vertical velocity, positive in the direction of gravity.
constexpr float fall_speed(const Body& body) { return body.upside_down ? -body.velocity.y : body.velocity.y; }
constexpr void set_fall_speed(Body& body, float speed) { body.velocity.y = body.upside_down ? -speed : speed; }

/// Where the body stands: the middle of the hitbox's edge toward gravity.
constexpr Vec2 feet_of(const Body& body) {
    return body.position +
           Vec2{static_cast<float>(body.width) / 2, body.upside_down ? 0 : static_cast<float>(body.height)};
}

/// A cue about the context's entity, from the middle of its feet.
[[gnu::noinline]] inline void cue_at_feet(BehaviourContext context, const Name& name, float strength) {
    context.world().events().cue(name, context.entity(), feet_of(context.body()), strength);
}

/// Whether the body's last velocity points into the contact's slope.
bool moves_into(const Body& body, Contact contact);
/// The part of a velocity that runs along the contact's slope.
Vec2 along_slope(Vec2 velocity, Contact contact);

inline void add(Touch& to, const Touch& more) {
    to.blocks |= more.blocks;
    to.traits |= more.traits;
}

} // namespace steeple::rules
