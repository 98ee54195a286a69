/* The world outside the simulation: who is watching, the log, rumble, storage and save slots. Open to observers. */
#ifndef STEEPLE_C_OUTSIDE_H
#define STEEPLE_C_OUTSIDE_H

#include <steeple/c/world.h>

enum {
    STEEPLE_RUN_UNSEEN,   /**< Nobody plays or watches it: a rewind's ticks, a proof, a ghost or a search. */
    STEEPLE_RUN_LIVE,     /**< The player's own run, as it is played. */
    STEEPLE_RUN_PRACTICE, /**< A copy that the player plays in. */
    STEEPLE_RUN_PLAYBACK
};

/**
 * What these give is not recorded, so the functions that give something are refused to the simulation. Observers may
 * call them anywhere, and other mods in an output behaviour's `update`, a layer, a filter or a page. Storage and slots
 * belong to the world that a session with a data folder shows, from "session_start" on. In any other world they are
 * empty, and writing to them does nothing. Text that is returned lasts until the next call of this table.
 */
typedef struct steeple_outside_table {
    uint32_t size;
    /** One of STEEPLE_RUN_. */
    uint32_t (*run_mode)(steeple_world*);
    /** Adds a line, cut to 1,024 bytes, to the inspector's log and to mods.log. Unseen ticks log nothing. */
    void (*log)(steeple_world*, const char* text);
    /** Shakes the pad, unless nobody is playing. `strength` is from 0 to 1, and `ticks` at most 600. */
    void (*rumble)(steeple_world*, float strength, uint32_t ticks);

    /** A folder of the mod's own, which this makes. Null if there is no storage. */
    const char* (*folder)(steeple_world*);
    /** The mod's store of UTF-8 text lasts across runs and levels. Null if the key is not there. */
    const char* (*recall)(steeple_world*, const char* key);
    /** A null `value` removes the key. A store holds at most 256 KiB. */
    void (*remember)(steeple_world*, const char* key, const char* value);

    /** The names of this level's save slots, sorted; null past the last. */
    const char* (*slot_at)(steeple_world*, uint32_t index);
    /** The game carries these two out after this tick or frame. A slot is loaded as practice. */
    void (*save_slot)(steeple_world*, const char* name);
    void (*load_slot)(steeple_world*, const char* name);
} steeple_outside_table;

#endif
