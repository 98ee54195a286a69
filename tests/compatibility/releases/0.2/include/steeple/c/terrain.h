/* The level as the simulation sees it: blocks, tiles and collision queries. */
#ifndef STEEPLE_C_TERRAIN_H
#define STEEPLE_C_TERRAIN_H

#include <steeple/c/types.h>

enum {
    STEEPLE_TILE_SIZE = 8,
    STEEPLE_SCREEN_COLUMNS = 60,
    STEEPLE_SCREEN_ROWS = 45,
    STEEPLE_SCREEN_WIDTH = 480,
    STEEPLE_SCREEN_HEIGHT = 360
};

/** What a block is like. Queries, steps and controls test these, never a block's id. */
enum {
    STEEPLE_SOLID = 1 << 0,
    STEEPLE_SUPPORTS_SLOPES = 1 << 1,
    STEEPLE_SLOPE = 1 << 2, /**< Blocks with the triangle that its neighbours give it. */
    STEEPLE_SLIPPERY = 1 << 3,
    STEEPLE_SNOWY = 1 << 4,
    STEEPLE_SINKING = 1 << 5,
    STEEPLE_LIQUID = 1 << 6,
    STEEPLE_SNAPPING = 1 << 7,
    STEEPLE_WINDLESS = 1 << 8,
    STEEPLE_MARKER = 1 << 9, /**< Is not drawn, and is listed in its screen's `markers`. */
    STEEPLE_WINDY = 1 << 10, /**< On a marker: its screen has wind, of the kind in the red channel. */
    STEEPLE_EXIT = 1 << 11   /**< On a marker: its side of the screen leads to the screen in the red channel. */
};

typedef struct steeple_colour {
    uint8_t red, green, blue;
} steeple_colour;

typedef struct steeple_block {
    uint32_t size;
    const char* id; /**< Namespaced, as in "conveyor.left". */
    /** The block claims each colour whose channels lie between these two. The narrowest claim on a colour wins. */
    steeple_colour first, last;
    uint32_t traits;
} steeple_block;

typedef struct steeple_tile {
    int32_t column;
    int32_t row;       /**< Its top is at y = 8 * row, so rows above the first screen are negative. */
    const char* block; /**< Null where the tile is empty. */
    uint32_t traits;
    steeple_colour colour;
    int8_t normal_x, normal_y; /**< The signs of a slope's normal; 0 for other tiles and unsupported slopes. */
} steeple_tile;

typedef struct steeple_screen {
    uint32_t traits; /**< Those of all its tiles. */
    uint32_t marker_count;
    const steeple_tile* markers; /**< In row order. */
} steeple_screen;

/** Whole pixels. */
typedef struct steeple_box {
    int32_t x, y, width, height;
} steeple_box;

/** Some blocks: one bit for each (see steeple_builder::block), and all their traits. */
typedef struct steeple_touch {
    uint64_t blocks;
    uint32_t traits;
} steeple_touch;

/** The answer to a query. docs/movement.md gives the exact rules. */
typedef struct steeple_collision {
    steeple_touch held;      /**< What the query holds, by the classic rules for a hitbox across two screens. */
    steeple_touch overlaps;  /**< Everything under the hitbox, on the screen and its two neighbours. */
    steeple_touch on_screen; /**< Everything under the hitbox on the screen itself. */
    bool blocked;
    bool sloped;
    int8_t normal_x, normal_y;
    /** The first solid collider under the hitbox, or else the first of any sort. Its traits are in all three sets. */
    steeple_handle collider;
} steeple_collision;

typedef struct steeple_goal {
    int32_t screen;  /**< From 0. */
    steeple_box box; /**< In that screen's pixels. */
} steeple_goal;

/** Pointers that come from it are valid until a block is next defined. Later releases only add members at the end. */
typedef struct steeple_level {
    int32_t screen_count;
    const steeple_screen* screens; /**< From the bottom up. */
    steeple_vec2 start;            /**< The top-left corner of a fresh player's hitbox. */
    uint32_t goal_count;
    const steeple_goal* goals;
    steeple_vec2 start_velocity; /**< Zero, for a grounded start, is that of a player who stands. */
    bool start_grounded;
    /** Of one screen, in pixels: 480 x 360, or the whole of a free level, which is one screen. */
    int32_t width, height;
} steeple_level;

typedef struct steeple_area {
    const char* name;
    int32_t first_screen, last_screen; /**< From 0. */
} steeple_area;

typedef struct steeple_picture {
    int32_t width, height;
    const uint8_t* pixels; /**< Red, green, blue and alpha, row by row from the top. */
} steeple_picture;

typedef struct steeple_terrain_table {
    uint32_t size;
    /** Legal before the first tick. A level may use 64 different blocks. */
    void (*define_block)(steeple_world*, const steeple_block* block);
    const steeple_level* (*level)(steeple_world*);
    steeple_tile (*tile)(steeple_world*, int32_t column, int32_t row);
    /** Looks at `screen` (from 0) and its two neighbours. */
    steeple_collision (*query)(steeple_world*, steeple_box box, int32_t screen);
    /** Turns a slope's tile, whatever its neighbours are. Each sign is -1 or 1. Legal before the first tick; in a setup
     * it shows from "level_start" on. */
    void (*face_slope)(steeple_world*, int32_t column, int32_t row, int32_t normal_x, int32_t normal_y);

    /* What these give lasts as long as the world. */
    const char* (*title)(steeple_world*);
    /** Its name is null past the last. */
    steeple_area (*area_at)(steeple_world*, uint32_t index);
    /** The bytes of a file in the level's folder, at most 16 MiB, with a 0 after them. Null if there is none. */
    const char* (*file)(steeple_world*, const char* name, uint32_t* size);
    /** A PNG or an XNB texture there, at most 4,096 pixels each way. It is an error if there is none. */
    steeple_picture (*picture)(steeple_world*, const char* name);
} steeple_terrain_table;

#endif
