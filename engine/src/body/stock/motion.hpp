// The ways in which the stock steps move a body against the terrain.
#pragma once

#include <steeple/body.hpp>

namespace steeple::stock {

/// Adds `move` along an axis. With `sweep`, a move longer than the hitbox ends inside the first thing that stops it,
/// and what it passes joins the pre-resolution collisions.
void advance(BehaviourContext& context, Axis axis, float move, bool sweep);

/// Takes a stopped body back, pixel by pixel against its velocity, until it is free. Gives the contact: the query at
/// the last position that was stopped.
Collision back_off(BehaviourContext& context, Axis axis);

/// Puts the body at the nearest position inside the level where nothing blocks it.
void move_to_free_place(BehaviourContext& context);

/// The vertical velocity, positive in the direction of gravity.
constexpr float fall_speed(const Body& body) { return body.upside_down ? -body.velocity.y : body.velocity.y; }
constexpr void set_fall_speed(Body& body, float speed) { body.velocity.y = body.upside_down ? -speed : speed; }

/// Where the body stands: the middle of the hitbox's edge toward gravity.
constexpr Vec2 feet_of(const Body& body) {
    return body.position +
           Vec2{static_cast<float>(body.width) / 2, body.upside_down ? 0 : static_cast<float>(body.height)};
}

/// Whether the body's last velocity points into the contact's slope.
bool moves_into(const Body& body, const Collision& contact);
/// The part of a velocity that runs along the contact's slope.
Vec2 along_slope(Vec2 velocity, const Collision& contact);

inline void add(Touch& to, const Touch& more) {
    to.blocks |= more.blocks;
    to.traits |= more.traits;
}

} // namespace steeple::stock
