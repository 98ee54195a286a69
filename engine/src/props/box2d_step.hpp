// One tick of Box2D, from plain data to plain data. A live Box2D world cannot be restored exactly, since it keeps
// contacts, impulses and a tree whose shape follows its history. So each tick builds a new one.
#pragma once

#include "props/edges.hpp"
#include "state/fields.hpp"

#include <steeple/c/props.h>

namespace steeple::host::physics {

/// What a body does to a prop during a tick.
struct Press {
    enum class Sort { ride, push, strike };

    Sort sort;
    /// In world pixels.
    Vec2 point;
    /// The body's: on a landing and a strike, how it came; on a push, how it would go.
    Vec2 velocity;
    /// The body's entity.
    Handle by;
};

/// How hard a prop was held up at one point as its last tick ended. The solver starts from there, or stacks would
/// creep.
struct Support {
    Handle other;
    /// In world pixels.
    Vec2 point;
    /// In Box2D's units.
    float normal_impulse;
    float tangent_impulse;

    void list_fields(FieldList& list) const {
        list.add("other", other);
        list.add("point", point);
        list.add("normal_impulse", normal_impulse);
        list.add("tangent_impulse", tangent_impulse);
    }
};

struct MovingProp {
    Handle handle;
    const steeple_prop* shape;
    steeple_prop_motion* motion;
    /// One between two props is kept by that with the lower handle.
    List<Support>* supports;
    bool in_liquid;
    std::span<const Press> presses;
};

/// A body near the props. They cannot move through it, or move it through a wall.
struct Bystander {
    Handle entity;
    Box box;
    bool grounded;
};

struct Contact {
    Handle prop;
    Handle other;
    /// In pixels per tick.
    float closing_speed;
    Vec2 point;
};

/// All must be sound, and the joints must join only these props. What is added here must be hashed by `StepMemory`.
struct Scene {
    float gravity = 0;
    std::vector<MovingProp> props;
    /// An anchor on a prop is relative to it.
    std::vector<steeple_joint> joints;
    std::vector<Edge> edges;
    std::vector<Bystander> bystanders;
};

/// Changes the props' motion and supports. Adds what each touched, perhaps more than once.
void step(const Scene& scene, std::vector<Contact>& contacts);

steeple_prop_motion after_impulse(const steeple_prop& shape, steeple_prop_motion motion, Vec2 impulse, Vec2 point);

} // namespace steeple::host::physics
