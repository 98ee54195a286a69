/*
 * The state that an earlier version of a mod left, for its `migrate` hook. By then the world holds the loaded state,
 * in which each field that has kept its name and type has kept its value. Outside that hook each call is an error.
 */
#ifndef STEEPLE_C_MIGRATION_H
#define STEEPLE_C_MIGRATION_H

#include <steeple/c/world.h>

/** The strings are valid until the hook returns. */
typedef struct steeple_old_object {
    steeple_handle handle; /**< An object that is still there has the same one. */
    steeple_handle parent;
    const char* kind;
    const char* name;
} steeple_old_object;

typedef struct steeple_old_field {
    uint32_t type;  /**< A STEEPLE_FIELD_ type. */
    uint32_t count; /**< 1 for a scalar; 0 if there was no such field, or no such object. */
} steeple_old_field;

typedef struct steeple_migration_table {
    uint32_t size;
    /** The objects of the caller's kinds, parents first, even those that are gone now. All zeros past the last. */
    steeple_old_object (*object_at)(steeple_world*, uint32_t index);
    steeple_old_field (*field)(steeple_world*, steeple_handle object, const char* name);
    /** Copies a field. It is an error unless `type` and `count` are its own, and for STEEPLE_FIELD_BLOCKS. */
    void (*read)(steeple_world*, steeple_handle object, const char* name, uint32_t type, void* into, uint32_t count);
} steeple_migration_table;

#endif
