/* Mods' own buttons, filters on the buttons, and events from outside the simulation. */
#ifndef STEEPLE_C_INPUT_H
#define STEEPLE_C_INPUT_H

#include <steeple/c/world.h>

typedef struct steeple_mod_button {
    uint32_t size;
    /** 2 to 64 lower-case letters, digits, '_', '-' and '.'. Input files hold it. */
    const char* name;
    const char* label;
    /** Such as "X" or "LeftShift". Null or "" is none. */
    const char* default_key;

    /* The host fills these in when it lists. */
    const char* owner;
    const char* key;
    /** Its bit of steeple_buttons.extra, which depends on the mods that are on. 0 for an observer's. */
    uint32_t mask;
} steeple_mod_button;

typedef struct steeple_pointer {
    steeple_vec2 position; /**< In whole world pixels. */
    bool left, right;
} steeple_pointer;

typedef struct steeple_input_table {
    uint32_t size;

    /** Legal before the first tick. An observer's button is no part of the simulation, and is not recorded. */
    void (*declare_button)(steeple_world*, const steeple_mod_button* button);
    /** In the order they were declared; null past the last. Valid until the next call of this function. */
    const steeple_mod_button* (*button_at)(steeple_world*, uint32_t index);
    /** These two compare no strings. */
    uint32_t (*mask)(steeple_world*, steeple_name button);
    bool (*held)(steeple_world*, steeple_name button);
    /** Gives a button another key, in this world. It is not state. */
    void (*bind)(steeple_world*, steeple_name button, const char* key);
    /** How a front end presses an observer's button, which has no bit. */
    void (*hold)(steeple_world*, steeple_name button, bool down);

    /**
     * Has the `on_event` of `listener` called with "filter_buttons" on each tick, once the buttons have been recorded.
     * It changes them with `rules->set_buttons`. Lower priorities go first, and equal ones by the listeners' names.
     * Gives the filter, which is an object: disable or destroy it, or its listener, to stop.
     */
    steeple_handle (*add_filter)(steeple_world*, steeple_handle listener, int32_t priority);

    /**
     * Queues an event for the start of the next live tick, which records it as input. This alone may be called from
     * any thread, for as long as the caller's instance exists, and it never sets `error`. `name` is written like a
     * button's and has a dot. `text` may be null. False for a bad name, a value that is not finite, text of over 4,096
     * bytes, a queue that holds 256 already, or an observer.
     */
    bool (*post)(steeple_world*, const char* name, double value, const char* text);
    /** The text of the outside event that is being delivered, or else "". Valid during the delivery. */
    const char* (*event_text)(steeple_world*);
    /** Has the pointer recorded as input, through the outside event "steeple.pointer". Legal before the first tick. */
    void (*use_pointer)(steeple_world*);
    /** As of this tick. All zeros unless some mod of the simulation uses it. */
    steeple_pointer (*pointer)(steeple_world*);
} steeple_input_table;

#endif
