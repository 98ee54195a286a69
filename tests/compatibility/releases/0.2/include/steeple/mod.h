/* The whole C interface. A mod includes this and exports `steeple_mod_entry`. */
#ifndef STEEPLE_MOD_H
#define STEEPLE_MOD_H

#include <steeple/c/player.h>
#include <steeple/c/world.h>

enum {
    /** It changes how the player moves, which can cost a run its record. A bundled one is off until enabled. */
    STEEPLE_MOD_RULES,
    /** It only adds blocks, and does nothing in a level without them. */
    STEEPLE_MOD_BLOCKS,
    /** It only watches. The host refuses its writes, and leaves its state out of hashes. */
    STEEPLE_MOD_OBSERVER
};

typedef struct steeple_mod_hooks {
    uint32_t size;
    /** Runs once in each new world, and not in forks or on a restore. */
    void (*setup)(void* self);
    /** Runs after a state with another `state_version` has been loaded. steeple/c/migration.h reads the old fields. */
    void (*migrate)(void* self, uint32_t old_version);
} steeple_mod_hooks;

typedef struct steeple_mod {
    uint32_t size;
    uint32_t interface_major, interface_minor;
    const char* id;      /**< Lower-case letters, digits, '_', '-' and '.'. */
    const char* version; /**< Such as "1.2.0". */
    const char* description;
    uint32_t category;
    /** The mods that must be set up first, such as "core" or "core >=1.2 <2", ending in null. May be null. */
    const char* const* dependencies;
    /** The recipe of the mod's own object, of which each world has one. Its `kind` and `role` are not read. */
    const steeple_recipe* recipe;
    /** Written like `dependencies`: mods that are set up first if they are there, and mods that it cannot be with. */
    const char* const* optional_dependencies;
    const char* const* conflicts;
    /** Raise it when the meaning or the layout of the mod's state changes. */
    uint32_t state_version;
    /** How it helps the player, such as "shows where a jump lands", or null. A run with such a mod sets no record. */
    const char* assists;
    /** For the Mods menu. Any may be null. */
    const char* name;
    const char* author;
    const char* url;
} steeple_mod;

#ifdef __cplusplus
#define STEEPLE_C_LINKAGE extern "C"
#else
#define STEEPLE_C_LINKAGE
#endif

#ifdef _WIN32
#define STEEPLE_EXPORT STEEPLE_C_LINKAGE __declspec(dllexport)
#else
#define STEEPLE_EXPORT STEEPLE_C_LINKAGE __attribute__((visibility("default")))
#endif

/** Begins the one function that a mod exports. What it returns must last as long as the library. */
#define STEEPLE_MOD_ENTRY STEEPLE_EXPORT const steeple_mod* steeple_mod_entry(void)

#endif
