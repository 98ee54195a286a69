/* Tables of functions that one mod offers to others. */
#ifndef STEEPLE_C_SERVICES_H
#define STEEPLE_C_SERVICES_H

#include <steeple/c/world.h>

typedef struct steeple_service_offer {
    uint32_t size;
    const char* name; /**< Such as "weather.forecast". */
    /** Raise it for a change that breaks callers. One name may be offered in several versions. */
    uint32_t version;
    /** Constant, and lasting as long as the library. Start it with its size, so that it can grow. */
    const void* table;
    /** The object whose instance callers are given. Null is the mod's own. */
    steeple_handle provider;
    /** None of its functions changes the simulation, so observers may use it. */
    bool read_only;
} steeple_service_offer;

typedef struct steeple_service {
    const void* table; /**< Null if there is no such service. */
    /** The provider's instance in this world, to pass to the table's functions. A restore may replace it. */
    void* self;
} steeple_service;

typedef struct steeple_services_table {
    uint32_t size;
    /** Legal before the first tick. */
    void (*offer)(steeple_world*, const steeple_service_offer* offer);
    /**
     * Compares no strings, so ask in each hook that needs it. A service is absent while its provider is gone or
     * disabled. An observer's is absent for the simulation, and it is an error for an observer to ask for one of the
     * simulation's that is not `read_only`.
     */
    steeple_service (*find)(steeple_world*, steeple_name name, uint32_t version);
} steeple_services_table;

#endif
