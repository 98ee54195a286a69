/* The plain types that every table of the C interface shares. */
#ifndef STEEPLE_C_TYPES_H
#define STEEPLE_C_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** A mod loads when its major version equals the host's and its minor version is not above the host's. */
#define STEEPLE_INTERFACE_MAJOR 1
#define STEEPLE_INTERFACE_MINOR 1

typedef struct steeple_world steeple_world;

/**
 * Names an object. It is the same in a world, its forks, its snapshots and its saves, so it may be kept in state.
 * An id of 0 names nothing.
 */
typedef struct steeple_handle {
    uint64_t id;
} steeple_handle;

/** Pixels, or pixels per tick. x grows rightward and y downward. */
typedef struct steeple_vec2 {
    float x, y;
} steeple_vec2;

/** A name reduced to a number by steeple_id_of(), so that a tick compares no strings. */
typedef uint64_t steeple_id;

/** A name with its id. The host copies the text if it needs it after a call. */
typedef struct steeple_name {
    steeple_id id;
    const char* text;
} steeple_name;

#ifdef __cplusplus
#define STEEPLE_INLINE constexpr
#else
#define STEEPLE_INLINE static inline
#endif

/** 64-bit FNV-1a. */
STEEPLE_INLINE steeple_id steeple_id_of(const char* text) {
    steeple_id id = UINT64_C(0xcbf29ce484222325);
    for (; *text != '\0'; ++text) id = (id ^ (unsigned char)*text) * UINT64_C(0x100000001b3);
    return id;
}

enum {
    STEEPLE_VALUE_NONE,
    STEEPLE_VALUE_BOOLEAN, /**< `number` is 0 or 1. */
    STEEPLE_VALUE_NUMBER,
    STEEPLE_VALUE_TEXT,
    STEEPLE_VALUE_HANDLE,
    STEEPLE_VALUE_VECTOR
};

/** An argument of an object, or an entry of a blackboard. Only the member that `type` names is read. */
typedef struct steeple_value {
    uint32_t type;
    double number;
    const char* text; /**< UTF-8. */
    steeple_handle handle;
    steeple_vec2 vector;
} steeple_value;

/** The buttons held during one tick. */
typedef struct steeple_buttons {
    bool left, right, up, down, jump;
    uint32_t extra; /**< One bit for each button that a mod has declared. */
} steeple_buttons;

#endif
