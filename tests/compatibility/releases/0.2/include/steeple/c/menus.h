/* Pages of the menus, and what a mod may ask of the game round it. Open to observers. */
#ifndef STEEPLE_C_MENUS_H
#define STEEPLE_C_MENUS_H

#include <steeple/c/world.h>

enum {
    STEEPLE_REQUEST_NEXT_LEVEL,
    STEEPLE_REQUEST_NEW_RUN,
    STEEPLE_REQUEST_PAUSE,
    STEEPLE_REQUEST_RESUME,
    STEEPLE_REQUEST_QUIT
};

typedef struct steeple_menus_table {
    uint32_t size;
    /**
     * Is carried out after this tick or frame, if that is live: not in playback, a rewind or a copy. It changes no
     * state, so a replay needs no record of it.
     */
    void (*request)(steeple_world*, uint32_t request);
    /**
     * Makes a page, which the title and the pause menu lead to, from a kind of STEEPLE_ROLE_LISTENER. Its `on_event`
     * gets "page" for each frame that shows it, and once more when the player uses a row. It cannot change the
     * simulation, but it can post an event.
     */
    steeple_handle (*add_page)(steeple_world*, const steeple_placement* placement, const char* title);

    /* The rest are legal only in a page's hook. Each adds a row, of at most 256, and tells what the player did to it.
     */
    void (*fact)(steeple_world*, const char* label, const char* value);
    bool (*action)(steeple_world*, const char* label);
    /** `choices` ends in null. Gives the index that is chosen now. */
    uint32_t (*choice)(steeple_world*, const char* label, const char* const* choices, uint32_t chosen);
    /** Gives what the player has typed in place of `text`, or null. */
    const char* (*field)(steeple_world*, const char* label, const char* text);
} steeple_menus_table;

#endif
