/* Bodies: an ordered list of steps that run over one shared context each tick. */
#ifndef STEEPLE_C_BODY_H
#define STEEPLE_C_BODY_H

#include <steeple/c/terrain.h>

/** What a body overlapped during one tick. */
typedef struct steeple_collisions {
    steeple_touch start;          /**< Before it moved. */
    steeple_touch pre_resolution; /**< After each move, before it backed off. */
} steeple_collisions;

/** The `data` of a "steeple.body" component. Later releases only add members at the end. */
typedef struct steeple_body {
    steeple_vec2 position; /**< The top-left corner of the hitbox. */
    steeple_vec2 velocity;
    steeple_vec2 last_velocity;
    int32_t width, height;
    int32_t screen; /**< Its camera's, from 0. It picks the wind, the teleports and the tiles that collide. */
    int32_t last_screen;
    int32_t stuck_ticks; /**< How long it has been inside a tile without moving. */
    bool grounded, knocked, on_ice, on_snow, in_sand, in_water, in_wind;
    bool upside_down; /**< Gravity pulls it up the screen, and it stands on ceilings. */
    steeple_collisions collisions, last_collisions;
} steeple_body;

enum { STEEPLE_AXIS_X, STEEPLE_AXIS_Y };
enum { STEEPLE_PROCEED, STEEPLE_STOP };
enum { STEEPLE_FLAG_LIMIT = 256 };

/** What the steps of one body share. Valid during a hook. */
typedef struct steeple_context steeple_context;
struct steeple_context {
    uint32_t size;
    steeple_body* body;
    steeple_handle component, entity;
    const steeple_level* level;
    /** One bit for each named flag (see steeple_builder::flag). They clear at the start of each tick. */
    uint64_t flags[STEEPLE_FLAG_LIMIT / 64];

    /** Queries the body's hitbox where it is now. The answer is valid until the next query. */
    const steeple_collision* (*query)(steeple_context*);
    /** Whether a collision stops the body along an axis: it is blocked, or a block behaviour says so. */
    bool (*stops)(steeple_context*, uint32_t axis, const steeple_collision*);
    /** These four run the block behaviours' hooks of the same name, lowest priority first. */
    float (*x_move)(steeple_context*, float move);
    float (*y_move)(steeple_context*, float move);
    float (*gravity)(steeple_context*, float gravity);
    void (*after_move)(steeple_context*);
    /** Runs the step that `step` replaced, which is how a step wraps another. */
    uint32_t (*run_replaced)(steeple_context*, steeple_handle step);
};

typedef struct steeple_step_hooks {
    uint32_t size;
    /** Returns STEEPLE_STOP to skip the rest of the list for this tick. */
    uint32_t (*execute)(void* self, steeple_context*);
} steeple_step_hooks;

/** A block behaviour. Its hooks run whether or not the body touches a block; null ones cost nothing. */
typedef struct steeple_block_hooks {
    uint32_t size;
    int32_t priority; /**< Lower first. */
    float (*x_move)(void* self, steeple_context*, float move);
    float (*y_move)(void* self, steeple_context*, float move);
    float (*gravity)(void* self, steeple_context*, float gravity);
    /** Asked when a query holds some block and is not already blocked. */
    bool (*stops)(void* self, steeple_context*, uint32_t axis, const steeple_collision*);
    /** Runs in the step "execute_block_behaviours". */
    void (*after_move)(void* self, steeple_context*);
    /** 0, or the offsetof a bool in steeple_body: `x_move`, `y_move` and `gravity` then run only while it is set. */
    uint32_t only_while;
} steeple_block_hooks;

enum { STEEPLE_APPEND, STEEPLE_BEFORE, STEEPLE_AFTER, STEEPLE_REPLACE };

typedef struct steeple_placement {
    uint32_t size;
    const char* kind;
    const char* name; /**< Unique in the body. Null for the kind's. */
    uint32_t side;
    const char* anchor;
    bool optional; /**< While the anchor is missing, leave the step out instead of failing. */
} steeple_placement;

/** A change to a body's list made during a tick applies from the next. */
typedef struct steeple_bodies_table {
    uint32_t size;
    /** During a mod's setup the anchor may be one that a later mod brings. */
    steeple_handle (*place)(steeple_world*, steeple_handle body, const steeple_placement* placement);
    /** The name goes on working as an anchor. */
    void (*remove)(steeple_world*, steeple_handle body, const char* name);
    /** The steps in running order, disabled ones included; null past the last. */
    steeple_handle (*step_at)(steeple_world*, steeple_handle body, uint32_t index);
    /** The step that runs in the place of `name`, or null. */
    steeple_handle (*find_step)(steeple_world*, steeple_handle body, const char* name);
    /**
     * Gives every body, present and future, its own object of this kind: a block behaviour, a step at the end of its
     * list, or a component beside it. Legal before the first tick.
     */
    void (*add_to_every_body)(steeple_world*, const char* kind, const char* name);
    /**
     * Wherever enabled steps of the caller's lie side by side, which have these types in this order, a body calls
     * `execute` once in place of their own hooks. It is given an array of their `self`s, and must do what they would,
     * and stop if the first becomes null: the body has then been destroyed. Legal before the first tick.
     */
    void (*fuse)(steeple_world*, const steeple_id* types, uint32_t count,
                 uint32_t (*execute)(void* selves, steeple_context*));
} steeple_bodies_table;

#endif
