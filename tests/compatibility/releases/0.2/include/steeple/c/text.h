/* Text: lines to show the player, and a chain of filters that each goes through. Open to observers. */
#ifndef STEEPLE_C_TEXT_H
#define STEEPLE_C_TEXT_H

#include <steeple/c/world.h>

enum { STEEPLE_LINE_DIALOGUE, STEEPLE_LINE_AREA_TITLE };

typedef struct steeple_line {
    uint32_t size;
    uint32_t kind;
    const char* text;    /**< UTF-8, at most 4,096 bytes. */
    const char* speaker; /**< Null or empty for nobody. */
} steeple_line;

typedef struct steeple_text_table {
    uint32_t size;
    /** Asks for a line to be shown after this tick or frame. */
    void (*say)(steeple_world*, const steeple_line* line);
    /**
     * Makes a filter from a kind of STEEPLE_ROLE_LISTENER. Its `on_event` gets "line", whose `data` is a steeple_line,
     * for each line about to be shown. It runs between ticks and cannot change the simulation.
     */
    steeple_handle (*add_filter)(steeple_world*, const steeple_placement* placement);
    /* These two are legal only in a filter. Later filters get the replacement, and nothing that is vetoed. */
    void (*veto)(steeple_world*);
    void (*replace)(steeple_world*, const steeple_line* line);
    /**
     * Stops the game to put a question, with 1 to 8 `choices`, which end in null. The reply comes as the outside event
     * `answer`, whose value is the index chosen, or -1 if the player backs out. Observers cannot ask.
     */
    void (*ask)(steeple_world*, const steeple_line* line, const char* const* choices, const char* answer);
} steeple_text_table;

#endif
