/* Simulating ahead on copies of the world. Open to observers, which may also write to their copies. */
#ifndef STEEPLE_C_FUTURES_H
#define STEEPLE_C_FUTURES_H

#include <steeple/c/world.h>

enum { STEEPLE_FUTURE_SLOTS = 8 };

/** Each mod has its own slots, from 0. The world frees what is in them when it ends. Call these on the real world. */
typedef struct steeple_futures_table {
    uint32_t size;
    /**
     * Makes a slot a copy of the present, and gives the caller's view of it, which is good until that slot is next
     * synced, branched into or released. Legal in a layer's hook, a filter and an output behaviour's `update`, and for
     * a program between ticks. Inside a copy it gives null, with no error.
     */
    steeple_world* (*sync)(steeple_world*, uint32_t slot);
    /** The same, but a copy of another slot, to try several ways on from one point. */
    steeple_world* (*branch)(steeple_world*, uint32_t slot, uint32_t from_slot);
    /** Runs a tick of a copy. False if some hook failed in it, which is not a fault in the real world. */
    bool (*tick)(steeple_world*, uint32_t slot, steeple_buttons buttons);
    /** Frees a copy early. Repeating does nothing. */
    void (*release)(steeple_world*, uint32_t slot);
    /** Whether this world is such a copy. No observer or output runs in one, and nothing there is heard or said. */
    bool (*is_copy)(steeple_world*);
} steeple_futures_table;

#endif
