/* What a mod is told from outside: its data in the level's level.json, and the settings that it declares. */
#ifndef STEEPLE_C_SETTINGS_H
#define STEEPLE_C_SETTINGS_H

#include <steeple/c/world.h>

enum {
    STEEPLE_SETTING_SWITCH, /**< Its value is 0 or 1. */
    STEEPLE_SETTING_NUMBER,
    STEEPLE_SETTING_CHOICE /**< Its value is an index into `choices`. */
};

typedef struct steeple_setting {
    uint32_t size;
    uint32_t type;
    const char* name; /**< Such as "my_mod.speed". */
    const char* label;
    const char* description;
    float initial;
    /** Read for a number only. `step` is how far a menu moves it; 0 is for a slider. */
    float minimum, maximum, step;
    /** Read for a choice only. It ends in null. */
    const char* const* choices;

    /* The host fills these in when it lists. */
    const char* owner;
    float value;
    /** It is also a tunable of the same name, and so is state. False for an observer's. */
    bool simulated;
} steeple_setting;

typedef struct steeple_settings_table {
    uint32_t size;

    /*
     * These read "mods": {"<mod>": ...} of level.json. A null `mod` is the caller. A path is like "platforms[0].from",
     * and "" is the whole. What is missing or null is absent. Text lasts as long as the world.
     */
    bool (*level_has)(steeple_world*, const char* mod, const char* path);
    /** The elements of a list, or the keys of an object. 0 if it is absent. */
    uint32_t (*level_count)(steeple_world*, const char* mod, const char* path);
    /** The keys of an object, sorted; null past the last. */
    const char* (*level_key)(steeple_world*, const char* mod, const char* path, uint32_t index);
    /** `type` is STEEPLE_VALUE_BOOLEAN, NUMBER, TEXT or VECTOR. Fails if it is absent or of another type. */
    steeple_value (*level_value)(steeple_world*, const char* mod, const char* path, uint32_t type);
    /** The file and the place, to begin a message of your own. Valid until the next call of this function. */
    const char* (*level_place)(steeple_world*, const char* mod, const char* path);

    /** Legal before the first tick. */
    void (*declare)(steeple_world*, const steeple_setting* setting);
    /** With the modifiers of its tunable, which the listed `value` is without. Compares no strings. */
    float (*value)(steeple_world*, steeple_name name);
    /** Fails for a value out of range. An observer may set only those that are not `simulated`. */
    void (*set)(steeple_world*, steeple_name name, float value);
    /** In the order they were declared; null past the last. Valid until the next call of this function. */
    const steeple_setting* (*at)(steeple_world*, uint32_t index);
    /** The index of the entry that the level made an entity from, or -1. The `mod` "entities" reads that list. */
    int32_t (*level_entry)(steeple_world*, steeple_handle entity);
} steeple_settings_table;

#endif
