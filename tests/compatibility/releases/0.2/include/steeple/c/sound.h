/* Sound: a mod's own, and a chain of filters that every sound goes through. Open to observers. */
#ifndef STEEPLE_C_SOUND_H
#define STEEPLE_C_SOUND_H

#include <steeple/c/world.h>

typedef struct steeple_sound {
    uint32_t size;
    const char* name; /**< What filters know it by: a cue's name, such as "jump", or one of the mod's own. */
    /** A WAV, Ogg Vorbis or FLAC file in the mod's `assets` folder. Null or empty is the game's sound for `name`. */
    const char* file;
    float volume; /**< From 0 to 1. */
    float pitch;  /**< From 1/16 to 16; 1 is as recorded. */
} steeple_sound;

typedef struct steeple_sound_table {
    uint32_t size;
    /** Asks for a sound after this tick or frame. A file that is missing is a report then, and never an error here. */
    void (*play)(steeple_world*, const steeple_sound* sound);
    /**
     * Makes a filter from a kind of STEEPLE_ROLE_LISTENER. Its `on_event` gets "sound", whose `data` is a
     * steeple_sound, for each sound about to be heard. It runs between ticks and cannot change the simulation.
     */
    steeple_handle (*add_filter)(steeple_world*, const steeple_placement* placement);
    /* These two are legal only in a filter. Later filters get the replacement, and nothing that is vetoed. */
    void (*veto)(steeple_world*);
    void (*replace)(steeple_world*, const steeple_sound* sound);
} steeple_sound_table;

#endif
