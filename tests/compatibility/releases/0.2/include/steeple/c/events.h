/* Events, which the simulation hears, and cues, which only drawing and sound do. */
#ifndef STEEPLE_C_EVENTS_H
#define STEEPLE_C_EVENTS_H

#include <steeple/c/objects.h>

/** What `other`, `value` and `detail` mean depends on the event; docs/events.md lists them. */
struct steeple_event {
    steeple_name name;
    steeple_handle subject; /**< Whom it is about. May be null. */
    steeple_handle other;
    double value;
    double detail;
    const void* data; /**< Valid during the call only. */
};

typedef struct steeple_cue {
    steeple_name name;
    steeple_handle subject;
    steeple_vec2 position; /**< In world pixels. */
    float strength;        /**< From 0 to 1. */
} steeple_cue;

typedef struct steeple_events_table {
    uint32_t size;
    /** Calls the subject's listeners and then the world's, in the order they subscribed, before it returns. */
    void (*emit)(steeple_world*, const steeple_event* event);
    void (*cue)(steeple_world*, const steeple_cue* cue);
    /**
     * Has the `on_event` of `listener` called for `event` (0: every event) about `subject` (null: any subject). Gives
     * the subscription, an object that ends when it or either side is destroyed, or when either side is detached.
     */
    steeple_handle (*listen)(steeple_world*, steeple_handle listener, steeple_id event, steeple_handle subject,
                             uint32_t tag);
    /** Sends "data_changed", with the object's `data`, to its own listeners. */
    void (*notify)(steeple_world*, steeple_handle subject);
} steeple_events_table;

#endif
