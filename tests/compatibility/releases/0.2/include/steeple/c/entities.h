/* Entities and their components. */
#ifndef STEEPLE_C_ENTITIES_H
#define STEEPLE_C_ENTITIES_H

#include <steeple/c/types.h>

/** When a component updates. docs/architecture.md gives the whole order of a tick. */
enum {
    STEEPLE_STAGE_INPUT, /**< A pass of its own, first. */
    STEEPLE_STAGE_BODY,  /**< From here to STEEPLE_STAGE_CAMERA: one pass, entity by entity. */
    STEEPLE_STAGE_LATCH,
    STEEPLE_STAGE_TREE,
    STEEPLE_STAGE_THEATER,
    STEEPLE_STAGE_LOGIC,
    STEEPLE_STAGE_CAMERA,
    STEEPLE_STAGE_VERDICT, /**< A pass after the clock has moved. */
    STEEPLE_STAGE_OUTPUT   /**< A pass of its own, last. Outputs must not write the simulation, and are not hashed. */
};

typedef struct steeple_entity_hooks {
    uint32_t size;
    /** Runs once, when the entity is made; a restore does not repeat it. */
    void (*setup)(void* self);
    /** `step` is the tunable "timer.step". */
    void (*update)(void* self, float step);
} steeple_entity_hooks;

typedef struct steeple_component_hooks {
    uint32_t size;
    uint32_t stage;
    /** The component has become both attached and enabled. A restore does not run it. */
    void (*on_enable)(void* self);
    void (*on_disable)(void* self);
    void (*update)(void* self, float step);
} steeple_component_hooks;

typedef struct steeple_transform {
    steeple_vec2 position;
    float rotation; /**< Radians, clockwise. */
    steeple_vec2 scale;
} steeple_transform;

typedef struct steeple_entities_table {
    uint32_t size;
    /** Does nothing if it is already there; an error if it is attached to another entity. */
    void (*attach)(steeple_world*, steeple_handle entity, steeple_handle component);
    /** The component lives on, with its state, and can be attached again. Does nothing if it is not there. */
    void (*detach)(steeple_world*, steeple_handle entity, steeple_handle component);
    /** A null parent is the world. */
    void (*set_parent)(steeple_world*, steeple_handle entity, steeple_handle parent);
    /** The nearest entity at or above an object, or null. */
    steeple_handle (*entity_of)(steeple_world*, steeple_handle object);
    /** Relative to the parent. An entity with a body has that body's position, which is in world pixels. */
    steeple_transform (*transform)(steeple_world*, steeple_handle entity);
    void (*set_transform)(steeple_world*, steeple_handle entity, const steeple_transform* transform);
    steeple_transform (*world_transform)(steeple_world*, steeple_handle entity);
} steeple_entities_table;

#endif
