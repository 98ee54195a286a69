/* Drawing: named layers whose hooks add shapes, text and sprites to each frame. Open to observers. */
#ifndef STEEPLE_C_DRAWING_H
#define STEEPLE_C_DRAWING_H

#include <steeple/c/world.h>

enum {
    STEEPLE_SPACE_WORLD, /**< World pixels, as a body's position. It flips with the view. */
    STEEPLE_SPACE_SCREEN /**< From the view's top-left corner. It never flips. */
};
/** Bits. */
enum { STEEPLE_FLIP_X = 1, STEEPLE_FLIP_Y = 2 };
enum { STEEPLE_ALIGN_LEFT, STEEPLE_ALIGN_CENTRE, STEEPLE_ALIGN_RIGHT };

/** Bits of a label's style. An upright label reads the right way round when the view is flipped. */
enum { STEEPLE_TEXT_NO_SHADOW = 1, STEEPLE_TEXT_BOLD = 2, STEEPLE_TEXT_OUTLINED = 4, STEEPLE_TEXT_UPRIGHT = 8 };

/** An alpha of 255 is opaque. */
typedef struct steeple_rgba {
    uint8_t red, green, blue, alpha;
} steeple_rgba;

/** The `data` of the "draw" event that a layer's `on_event` gets. */
typedef struct steeple_frame {
    uint32_t size;
    int32_t screen;   /**< The one that is shown, from 0. */
    steeple_box view; /**< What is shown, in world pixels. */
} steeple_frame;

typedef struct steeple_label {
    uint32_t size;
    const char* text;      /**< UTF-8, at most 4,096 bytes. '\n' begins a line. */
    steeple_vec2 position; /**< On the top edge. */
    steeple_rgba colour;
    uint32_t align;
    uint32_t scale; /**< Up to 64; 0 counts as 1. */
    uint32_t wrap;  /**< The widest that a line may be, in pixels; 0 for no limit. */
    uint32_t style;
} steeple_label;

typedef struct steeple_sprite {
    uint32_t size;
    const char* image;     /**< A name given to `define_image`, or else a PNG file in the mod's `assets` folder. */
    steeple_vec2 position; /**< The top-left corner. */
    steeple_box part;      /**< Of the image. All zeros is the whole. */
    steeple_rgba tint;     /**< Multiplies each pixel, so {255, 255, 255, 255} changes nothing. */
    uint32_t flips;
    uint32_t scale; /**< Up to 64; 0 counts as 1. */
} steeple_sprite;

typedef struct steeple_drawing_table {
    uint32_t size;
    /**
     * Makes a layer from a kind of STEEPLE_ROLE_LISTENER. Its `on_event` gets "draw" once for each frame, never during
     * a tick, and cannot change the simulation. The layer is in no hash; disable or destroy it like any object.
     *
     * The stock layers, from the back: "backdrop", "terrain", "ghost", "player", "liquid", "effects", "world", "hud",
     * "debug". STEEPLE_APPEND goes after "world" or "hud", by `space`; so does an `optional` one with no anchor.
     */
    steeple_handle (*add_layer)(steeple_world*, const steeple_placement* placement, uint32_t space);
    /** Copies rows of pixels, top first, at most 4,096 each way. Names are the mod's own; a repeat replaces. */
    void (*define_image)(steeple_world*, const char* name, uint32_t width, uint32_t height, const steeple_rgba* pixels);

    /* The rest are legal only in a layer's hook. A `thickness` of 0 fills the shape; an outline is up to 64. */
    void (*rectangle)(steeple_world*, steeple_box box, steeple_rgba colour, uint32_t thickness);
    void (*line)(steeple_world*, steeple_vec2 from, steeple_vec2 to, steeple_rgba colour, uint32_t thickness);
    void (*circle)(steeple_world*, steeple_vec2 centre, float radius, steeple_rgba colour, uint32_t thickness);
    /** From 3 to 1,024 corners, filled by the even-odd rule. */
    void (*polygon)(steeple_world*, const steeple_vec2* corners, uint32_t count, steeple_rgba colour,
                    uint32_t thickness);
    void (*text)(steeple_world*, const steeple_label* label);
    void (*sprite)(steeple_world*, const steeple_sprite* sprite);

    /* These three hold for the whole of this frame, and no longer. Two flips on one axis cancel. */
    void (*flip_view)(steeple_world*, uint32_t flips);
    void (*flip_player)(steeple_world*, uint32_t flips);
    /** A name that no layer has is ignored, since it may be an absent mod's. */
    void (*hide_layer)(steeple_world*, const char* name);
    /** Also for this frame only. `side` is STEEPLE_BEFORE or STEEPLE_AFTER. */
    void (*move_layer)(steeple_world*, const char* name, uint32_t side, const char* anchor);
    /** Also for this frame only. The hero keeps his animation, and takes its frames from this image. */
    void (*dress_player)(steeple_world*, const char* image);
    /** How the view was flipped in the last frame. */
    uint32_t (*view_flips)(steeple_world*);
} steeple_drawing_table;

#endif
