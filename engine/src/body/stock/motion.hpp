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

/// Whether the body's last velocity points into the contact's slope.
bool moves_into(const Body& body, const Collision& contact);
/// The part of a velocity that runs along the contact's slope.
Vec2 along_slope(Vec2 velocity, const Collision& contact);

inline void add(Touch& to, const Touch& more) {
    to.blocks |= more.blocks;
    to.traits |= more.traits;
}

} // namespace steeple::stock
