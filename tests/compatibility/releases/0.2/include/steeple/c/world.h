/* The world: the one door through which programs and mods reach the engine. */
#ifndef STEEPLE_C_WORLD_H
#define STEEPLE_C_WORLD_H

#include <steeple/c/actors.h>
#include <steeple/c/acts.h>
#include <steeple/c/body.h>
#include <steeple/c/entities.h>
#include <steeple/c/events.h>
#include <steeple/c/objects.h>
#include <steeple/c/plans.h>
#include <steeple/c/terrain.h>

typedef struct steeple_tunable {
    uint32_t size;
    const char* name;
    const char* description;
    float value; /**< Its default when declared; its present value when listed. */
    float minimum, maximum;
    bool is_switch; /**< It is 0 or 1, written false or true. */
} steeple_tunable;

typedef struct steeple_rules_table {
    uint32_t size;
    /** Legal before the first tick. */
    void (*declare_tunable)(steeple_world*, const steeple_tunable* tunable);
    float (*tunable)(steeple_world*, const char* name);
    void (*set_tunable)(steeple_world*, const char* name, float value);
    /** In the order they were declared; null past the last. Valid until the next call of this function. */
    const steeple_tunable* (*tunable_at)(steeple_world*, uint32_t index);
    /** The next number of the world's saved random stream, from 0 to `bound` - 1. */
    uint32_t (*random)(steeple_world*, uint32_t bound);
    /** Changes this tick's buttons. For input behaviours. */
    void (*set_buttons)(steeple_world*, steeple_buttons buttons);
} steeple_rules_table;

typedef struct steeple_time {
    int64_t clock; /**< The world clock, which drives the wind. It may start anywhere. */
    int64_t ticks; /**< How many ticks have finished. */
} steeple_time;

/**
 * One owner's view of one world. Each fork has its own, so keep the one from your steeple_builder in your instance
 * and never in a global. A world is used by one thread at a time.
 */
struct steeple_world {
    uint32_t size;
    /**
     * A call that fails returns zeros and points this at a message. Set it back to null to say that you have dealt
     * with it: an error still there when the tick or the setup ends is a fault of its owner.
     */
    const char* error;

    const steeple_time* time;
    const steeple_buttons* buttons;
    /** Changes whenever an object comes, goes or moves. Null for observers, which may not cache `data`. */
    const uint64_t* structure_version;

    const steeple_objects_table* objects;
    const steeple_events_table* events;
    const steeple_entities_table* entities;
    const steeple_rules_table* rules;
    const steeple_terrain_table* terrain;
    const steeple_bodies_table* bodies;
    const steeple_plans_table* plans;
    const steeple_acts_table* acts;
    const steeple_actors_table* actors;

    /** A table by name and version, such as ("steeple.acts", 1). Null if this host does not have it. */
    const void* (*find_table)(steeple_world*, const char* name, uint32_t version);

    /* Each of these has a header of its own name in steeple/c/, which a mod includes when it needs the table. */
    const struct steeple_colliders_table* colliders;
    const struct steeple_overrides_table* overrides;
    const struct steeple_drawing_table* drawing;
    const struct steeple_sound_table* sound;
    const struct steeple_text_table* text;
    const struct steeple_futures_table* futures;
    const struct steeple_input_table* input;
    const struct steeple_items_table* items;
    const struct steeple_settings_table* settings;
    const struct steeple_services_table* services;
    const struct steeple_migration_table* migration;
    const struct steeple_props_table* props;
    const struct steeple_menus_table* menus;
    const struct steeple_outside_table* outside;
};

#endif
