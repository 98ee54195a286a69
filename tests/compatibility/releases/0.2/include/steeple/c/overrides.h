/*
 * Changes that stack: to tunables, to the clock and to acts. Each is an object, so it is saved and rewound, and it is
 * lifted by disabling or destroying it, whatever other mods have done since. docs/interface/simulation.md
 */
#ifndef STEEPLE_C_OVERRIDES_H
#define STEEPLE_C_OVERRIDES_H

#include <steeple/c/world.h>

enum { STEEPLE_MODIFY_MULTIPLY, STEEPLE_MODIFY_ADD, STEEPLE_MODIFY_SET };

typedef struct steeple_overrides_table {
    uint32_t size;
    /** A tunable's modifiers apply to its value in the order they were made, and the result is kept in its range. */
    steeple_handle (*modify)(steeple_world*, const char* tunable, uint32_t operation, float amount);
    void (*set_amount)(steeple_world*, steeple_handle modifier, float amount);
    /** The world clock, and so the wind, stands still while any hold is enabled. Ticks go on being counted. */
    steeple_handle (*hold_clock)(steeple_world*);
    /**
     * From now on the name of `act` finds `replacement`, an act of the same theater, which also takes on its blocks in
     * both directions. `act` is aborted but stays, so the replacement can wrap it. Destroying the replacement undoes
     * it.
     */
    void (*replace_act)(steeple_world*, steeple_handle act, steeple_handle replacement);
    /** The act that this one replaced, or null. */
    steeple_handle (*replaced_act)(steeple_world*, steeple_handle replacement);
    /** A hold of the clock that stops the props too. Whatever else moves by itself should ask `is_frozen`. */
    steeple_handle (*freeze)(steeple_world*);
    bool (*is_frozen)(steeple_world*);
} steeple_overrides_table;

#endif
