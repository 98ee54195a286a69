/*
 * A session's events: "session_start", "pause", "resume", "give_up", "level_end", "unload", "new_run", "restored" and
 * "replaced". They come between ticks and are not recorded, so only observers and output behaviours hear them.
 */
#ifndef STEEPLE_C_SESSION_EVENTS_H
#define STEEPLE_C_SESSION_EVENTS_H

#include <steeple/c/types.h>

/** The `data` of each: the totals of all the runs of this level. */
typedef struct steeple_statistics {
    int64_t runs, wins, ticks_played;
} steeple_statistics;

#endif
