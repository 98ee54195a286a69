/* What changes the terrain during play: shapes that move, and blocks that switch. docs/interface/simulation.md */
#ifndef STEEPLE_C_COLLIDERS_H
#define STEEPLE_C_COLLIDERS_H

#include <steeple/c/world.h>

enum { STEEPLE_SHAPE_CORNER_LIMIT = 16 };

/** A convex polygon that bodies meet as they do tiles. */
typedef struct steeple_shape {
    uint32_t size;
    uint32_t traits; /**< As a block's. With STEEPLE_SOLID it blocks, and its steeper slants are slopes. */
    steeple_colour colour;
    uint32_t corner_count;                            /**< From 3. */
    steeple_vec2 corners[STEEPLE_SHAPE_CORNER_LIMIT]; /**< In order, relative to the collider's position. */
} steeple_shape;

typedef struct steeple_collider_info {
    steeple_vec2 position; /**< In world pixels, rounded down: where bodies meet it. */
    steeple_box bounds;
    const steeple_shape* shape; /**< Valid until the next call of `info`. */
} steeple_collider_info;

/** A collider is an object: disable it to switch it off, and destroy it to remove it. */
typedef struct steeple_colliders_table {
    uint32_t size;
    /** It ends with `entity`, which may be null. Its position is its own. */
    steeple_handle (*create)(steeple_world*, steeple_handle entity, const steeple_shape* shape, steeple_vec2 position);
    /**
     * Carries the bodies that stand on it, as far as they are free to go, and pushes those in its way. A body that
     * cannot be pushed is put in the nearest free place.
     */
    void (*move)(steeple_world*, steeple_handle collider, steeple_vec2 position);
    void (*set_shape)(steeple_world*, steeple_handle collider, const steeple_shape* shape);
    steeple_collider_info (*info)(steeple_world*, steeple_handle collider);
    /** The colliders that are on; null past the last. */
    steeple_handle (*at)(steeple_world*, uint32_t index);

    /** While a block is off, queries do not see its tiles. Bodies that it closes on go to the nearest free place. */
    void (*switch_block)(steeple_world*, steeple_name block, bool on);
    bool (*is_block_on)(steeple_world*, steeple_id block);
    /** Puts a body in the nearest place within the level where nothing blocks it, unless it is in one. */
    void (*push_out)(steeple_world*, steeple_handle body);
    /** As `switch_block`, for one tile. It is on only while its block is too. An empty one is left alone. */
    void (*switch_tile)(steeple_world*, int32_t column, int32_t row, bool on);
    bool (*is_tile_on)(steeple_world*, int32_t column, int32_t row);
} steeple_colliders_table;

#endif
