/* A mod whose step counts, and which tests build in many ways by defining these macros. */
#include <steeple/c/migration.h>
#include <steeple/mod.h>

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef ID
#define ID "counter"
#endif
#ifndef NEEDS
#define NEEDS NULL
#endif
#ifndef STRIDE
#define STRIDE 1
#endif
#ifndef STATE_VERSION
#define STATE_VERSION 0
#endif
#ifdef AS_FLOAT
typedef float Count;
#define COUNT_TYPE STEEPLE_FIELD_F32
#else
typedef int32_t Count;
#define COUNT_TYPE STEEPLE_FIELD_I32
#endif
/* Statements. IN_TICK runs on tick 150, and IN_MIGRATE makes the hook. */
#ifndef IN_TICK
#define IN_TICK
#endif
#ifndef IN_SETUP
#define IN_SETUP
#endif
#ifndef IN_LOAD
#define IN_LOAD
#endif

typedef struct State {
    Count count;
    int32_t ticks;
} State;

typedef struct Step {
    steeple_world* world;
    State* state;
} Step;

int* volatile nowhere;
void (*volatile no_function)(void);
volatile int zero;

int descend(int depth) {
    volatile char frame[256];
    frame[0] = (char)depth;
    return zero ? 0 : descend(depth + 1) + frame[0];
}

/* Says so, and waits to be killed. */
void linger(void) {
    puts("lingering");
    fflush(stdout);
    pause();
}

__attribute__((constructor)) static void load(void) { IN_LOAD; }

static void* create(const void* data, steeple_builder* builder) {
    (void)data;
    const steeple_field fields[] = {{"count", COUNT_TYPE, offsetof(State, count), 1, 0, 0},
                                    {"ticks", STEEPLE_FIELD_I32, offsetof(State, ticks), 1, 0, 0}};
    Step* step = malloc(sizeof *step);
    *step = (Step){builder->world, builder->state(builder, NULL, sizeof(State), fields, 2)};
    return step;
}

static uint32_t execute(void* self, steeple_context* context) {
    Step* step = self;
    steeple_world* world = step->world;
    (void)context;
    step->state->count += STRIDE;
    ++step->state->ticks;
    if (world->time->ticks + 1 == 150) {
        IN_TICK;
    }
    return STEEPLE_PROCEED;
}

static void setup(void* self) {
    steeple_world* world = self;
    static const steeple_step_hooks hooks = {.size = sizeof hooks, .execute = execute};
    const steeple_recipe step = {.size = sizeof step,
                                 .role = STEEPLE_ROLE_STEP,
                                 .kind = ID ".step",
                                 .hooks = &hooks,
                                 .create = create,
                                 .destroy = free};
    world->objects->define(world, &step);
    const steeple_search body = {.type = steeple_id_of("steeple.body"), .deep = true};
    const steeple_placement place = {
        .size = sizeof place, .kind = ID ".step", .side = STEEPLE_AFTER, .anchor = "apply_gravity"};
    world->bodies->place(world, world->objects->find(world, (steeple_handle){0}, &body), &place);
    IN_SETUP;
}

#ifdef IN_MIGRATE
/* Makes the count the old one, read as `type`, plus a thousand times the old version. */
void convert(steeple_world* world, uint32_t old_version, uint32_t type) {
    steeple_old_object old;
    for (uint32_t i = 0; (old = world->migration->object_at(world, i)).kind != NULL; ++i) {
        if (strcmp(old.kind, ID ".step") != 0) continue;
        int32_t count = 0;
        world->migration->read(world, old.handle, "count", type, &count, 1);
        ((State*)world->objects->data(world, old.handle))->count = (Count)(count + 1000 * old_version);
    }
}

static void migrate(void* self, uint32_t old_version) { IN_MIGRATE; }
#else
#define migrate NULL
#endif

STEEPLE_MOD_ENTRY {
    static const char* const needs[] = {NEEDS, NULL};
    static const steeple_mod_hooks hooks = {sizeof hooks, setup, migrate};
    static const steeple_recipe recipe = {.size = sizeof recipe, .hooks = &hooks};
    static const steeple_mod mod = {.size = sizeof mod,
                                    .interface_major = STEEPLE_INTERFACE_MAJOR,
                                    .interface_minor = STEEPLE_INTERFACE_MINOR,
                                    .id = ID,
                                    .version = "1.0.0",
                                    .category = STEEPLE_MOD_BLOCKS,
                                    .dependencies = needs,
                                    .recipe = &recipe,
                                    .state_version = STATE_VERSION};
    return &mod;
}
