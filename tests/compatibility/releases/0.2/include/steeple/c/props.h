/* Things that swing, tumble and can be stood on. docs/props.md */
#ifndef STEEPLE_C_PROPS_H
#define STEEPLE_C_PROPS_H

#include <steeple/c/world.h>

enum {
    STEEPLE_PROP_CORNER_LIMIT = 8,
    STEEPLE_PROP_LIMIT = 256,    /**< Solid props in one world. */
    STEEPLE_JOINT_LIMIT = 512,   /**< Joints in one world. */
    STEEPLE_SCENERY_LIMIT = 4096 /**< Items of scenery in one world. */
};

/** How the game draws a solid prop. */
enum { STEEPLE_LOOK_PLAIN, STEEPLE_LOOK_CRATE, STEEPLE_LOOK_PLANK, STEEPLE_LOOK_HIDDEN };

/** What a solid prop is like: a convex polygon or a circle, at least 6 pixels thick. */
typedef struct steeple_prop {
    uint32_t size;
    uint32_t corner_count; /**< From 3, or 0 for a circle. */
    /** In order, within 240 pixels of the prop's position along each axis. */
    steeple_vec2 corners[STEEPLE_PROP_CORNER_LIMIT];
    float radius;    /**< A circle's. */
    float mass;      /**< From 0.05 to 100. A body's is 1. */
    float friction;  /**< From 0 to 2. */
    float bounce;    /**< From 0 to 1. */
    uint32_t traits; /**< Those of its collider; usually STEEPLE_SOLID. */
    uint32_t look;
    steeple_colour colour;
    bool upright; /**< It never turns. */
} steeple_prop;

typedef struct steeple_prop_motion {
    steeple_vec2 position; /**< In world pixels. */
    steeple_vec2 velocity; /**< Of that point. A tick cuts it to 10 pixels. */
    float angle;           /**< Radians, clockwise. */
    float spin;            /**< Radians per tick. */
} steeple_prop_motion;

typedef struct steeple_prop_info {
    steeple_prop_motion motion;
    bool awake;
    steeple_handle collider;  /**< What bodies meet. The prop moves it. */
    const steeple_prop* prop; /**< Valid until the next call of `info`. */
} steeple_prop_info;

enum { STEEPLE_JOINT_HINGE, STEEPLE_JOINT_ROPE };

typedef struct steeple_joint {
    uint32_t size;
    uint32_t type;
    steeple_handle prop;
    steeple_handle to;      /**< Another prop, or null for the level. */
    steeple_vec2 anchor;    /**< In world pixels: a hinge's pin, or where a rope is tied to `prop`. */
    steeple_vec2 to_anchor; /**< Where a rope is tied to `to`. */
    float length;           /**< A rope's, or 0 for the distance between its anchors. */
    float tilt;             /**< How far a hinge turns each way from equal angles, in radians; 0 for no limit. */
    float swing;            /**< If not 0, a rope keeps its prop swinging this many radians to each side. */
} steeple_joint;

enum {
    STEEPLE_SCENERY_CHAIN,
    STEEPLE_SCENERY_ROPE,
    STEEPLE_SCENERY_LANTERN,
    STEEPLE_SCENERY_BANNER,
    STEEPLE_SCENERY_DEBRIS
};

/** Where some scenery is. Its movement belongs to whatever shows the world, and is no part of the world's state. */
typedef struct steeple_scenery {
    uint32_t size;
    uint32_t kind;
    steeple_vec2 at; /**< In world pixels: where it hangs from, or the middle of the floor under debris. */
    steeple_vec2 to; /**< If `tied`, where the other end of a chain or a rope is fastened. */
    float length;    /**< Of what hangs: from 8 to 720. */
    float width;     /**< Of a banner, or of the floor that debris covers: from 4 to 480. */
    uint32_t count;  /**< Pieces of debris: from 1 to 64. */
    steeple_colour colour;
    bool coloured; /**< Otherwise it has its kind's own colour. */
    bool tied;
} steeple_scenery;

/**
 * Props, joints and added scenery are objects: disable one to switch it off, and destroy it to remove it. Each list
 * holds those that are on, and gives null past the last.
 *
 * After the props have moved, the event "prop_touch" tells of each thing that a prop has begun to touch, and
 * "prop_part" of each that it has left. The subject is the prop; `other` is a prop, a body's entity, a collider, or
 * null for the level; and the `value` of a touch is the closing speed.
 */
typedef struct steeple_props_table {
    uint32_t size;
    /** `name` may be null. */
    steeple_handle (*create)(steeple_world*, const char* name, const steeple_prop* prop, steeple_prop_motion motion);
    steeple_prop_info (*info)(steeple_world*, steeple_handle prop);
    /** Wakes it, and moves its collider as the colliders' `move` does. */
    void (*set_motion)(steeple_world*, steeple_handle prop, steeple_prop_motion motion);
    /** An impulse is a mass times a velocity. `point` is in world pixels. */
    void (*apply_impulse)(steeple_world*, steeple_handle prop, steeple_vec2 impulse, steeple_vec2 point);
    steeple_handle (*at)(steeple_world*, uint32_t index);
    /** The prop whose collider this is, or null. */
    steeple_handle (*of_collider)(steeple_world*, steeple_handle collider);

    /** The joint ends with either prop. */
    steeple_handle (*join)(steeple_world*, const steeple_joint* joint);
    /** With its anchors where they are now. Valid until the next call of this function. */
    const steeple_joint* (*joint_at)(steeple_world*, uint32_t index);

    /** Observers may call this too. */
    steeple_handle (*add_scenery)(steeple_world*, const steeple_scenery* scenery);
    /** The level's, and then what was added. Valid until the next call of this function. */
    const steeple_scenery* (*scenery_at)(steeple_world*, uint32_t index);
} steeple_props_table;

#endif
