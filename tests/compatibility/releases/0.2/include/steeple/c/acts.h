/* Acts and the theaters that tick them. docs/acts.md gives the rules. */
#ifndef STEEPLE_C_ACTS_H
#define STEEPLE_C_ACTS_H

#include <steeple/c/plans.h>

enum { STEEPLE_ACT_NONE, STEEPLE_ACT_PROLOGUING, STEEPLE_ACT_ENTERING, STEEPLE_ACT_TICKING, STEEPLE_ACT_EXITING };
enum { STEEPLE_PHASE_PHYSICS = 1, STEEPLE_PHASE_TICK = 2, STEEPLE_PHASE_LATE = 4 };
enum { STEEPLE_BLOCK_PERSISTENT, STEEPLE_BLOCK_INTERRUPT };

/** Why a perform was refused, in the order of the checks. */
enum {
    STEEPLE_PERFORMED,
    STEEPLE_REFUSED_INITIALISING,
    STEEPLE_REFUSED_EXITING,
    STEEPLE_REFUSED_DISABLED,
    STEEPLE_REFUSED_BLOCKED,
    STEEPLE_REFUSED_ONGOING,
    STEEPLE_REFUSED_CONDITION,
    STEEPLE_REFUSED_CANNOT,
    STEEPLE_REFUSED_RUNAWAY /**< It restarted itself too often. */
};

enum { STEEPLE_PROLOGUE_LIMIT = 64 };

/**
 * An entry of a prologue list. Stage 0 is a plain prologue. Entries with higher stages form a sequence: each waits
 * for all of the stage before, and the act waits for the last stage.
 */
typedef struct steeple_prologue {
    steeple_handle act;
    uint32_t stage;
} steeple_prologue;

/** `enter` and `tick` return an outcome. */
typedef struct steeple_act_hooks {
    uint32_t size;
    uint32_t phases; /**< The phases that it ticks in, unless `configure` says otherwise. */
    void (*setup)(void* self);
    bool (*can_perform)(void* self);
    /** Fills at most STEEPLE_PROLOGUE_LIMIT entries and returns how many. */
    uint32_t (*prologues)(void* self, steeple_prologue* list);
    /** By default pending if the act ticks in some phase, and otherwise success. */
    uint32_t (*enter)(void* self);
    /** By default success. */
    uint32_t (*tick)(void* self, uint32_t phase);
    void (*exit)(void* self);
    void (*cleanup)(void* self);
} steeple_act_hooks;

typedef struct steeple_act_info {
    uint32_t status, outcome, phases;
    bool initialised, reperforms, blocked;
    steeple_handle theater;
    uint64_t performs, physics_ticks, ticks, late_ticks;
} steeple_act_info;

/** The lists that `related` reads. */
enum { STEEPLE_ACT_BLOCKERS, STEEPLE_ACT_WAITERS, STEEPLE_ACT_AWAITED, STEEPLE_THEATER_ACTS };

typedef struct steeple_acts_table {
    uint32_t size;
    /** `theater` may be null. A null `name` keeps the one it has. */
    void (*init)(steeple_world*, steeple_handle act, const char* name, steeple_handle theater, bool enabled);
    void (*deinit)(steeple_world*, steeple_handle act);
    void (*configure)(steeple_world*, steeple_handle act, uint32_t phases, bool reperforms);
    uint32_t (*perform)(steeple_world*, steeple_handle act);
    /** False, and nothing is deferred, without a theater or without a phase. */
    bool (*perform_deferred)(steeple_world*, steeple_handle act, uint32_t phases);
    void (*finish)(steeple_world*, steeple_handle act, uint32_t outcome);
    void (*abort)(steeple_world*, steeple_handle act);
    uint32_t (*status)(steeple_world*, steeple_handle act);
    steeple_act_info (*info)(steeple_world*, steeple_handle act);
    bool (*did_perform)(steeple_world*, steeple_handle act, uint32_t phases);
    void (*add_block)(steeple_world*, steeple_handle act, steeple_handle target, uint32_t type);
    void (*remove_block)(steeple_world*, steeple_handle act, steeple_handle target);
    /** The plan gets one tick before each perform, and vetoes it unless it succeeds. Destroy the result to lift it. */
    steeple_handle (*add_condition)(steeple_world*, steeple_handle act, steeple_plan plan);
    /** Null past the end of the list. */
    steeple_handle (*related)(steeple_world*, steeple_handle act_or_theater, uint32_t list, uint32_t index);

    steeple_handle (*find_act)(steeple_world*, steeple_handle theater, steeple_id name);
    void (*abort_all)(steeple_world*, steeple_handle theater);
    bool (*any_ongoing)(steeple_world*, steeple_handle theater);
    /** How many times each tick runs the physics phase: 1 at first, at most 64. */
    void (*set_physics_steps)(steeple_world*, steeple_handle theater, uint32_t steps);
    /** Gives an act one more prologue, beside those that it lists itself. Destroy the result to lift it. */
    steeple_handle (*add_prologue)(steeple_world*, steeple_handle act, steeple_handle prologue);
    /** How many seconds one call of the act's hook for a phase stands for. */
    float (*time_step)(steeple_world*, steeple_handle act, uint32_t phase);
} steeple_acts_table;

#endif
