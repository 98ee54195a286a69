/* A store of named items and flags that all mods share. It is state, so it is saved, rewound and forked. */
#ifndef STEEPLE_C_ITEMS_H
#define STEEPLE_C_ITEMS_H

#include <steeple/c/world.h>

typedef struct steeple_item {
    steeple_name name;
    int32_t count;
} steeple_item;

/** The `data` of the events "item_changing", which may be vetoed, and "item_changed". */
typedef struct steeple_item_change {
    steeple_name name;
    int32_t before, after;
} steeple_item_change;

/** An item needs no declaration: each name starts with a count of 0. A flag is an item whose count is 0 or 1. */
typedef struct steeple_items_table {
    uint32_t size;
    /** Compares no strings. */
    int32_t (*count)(steeple_world*, steeple_name item);
    /** Both give false, and change nothing, if the change is vetoed or the count would leave 0 to INT32_MAX. */
    bool (*set)(steeple_world*, steeple_name item, int32_t count);
    bool (*add)(steeple_world*, steeple_name item, int32_t more);
    /** Refuses the change that is being announced. Legal while hearing "item_changing". */
    void (*veto)(steeple_world*);
    /** Those whose count is above 0, by name; a null `name.text` past the last. Valid until an item changes. */
    steeple_item (*at)(steeple_world*, uint32_t index);
} steeple_items_table;

#endif
