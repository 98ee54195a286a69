/* A mod with one step, which tests build in many ways by defining these macros. */
#include <steeple/mod.h>

#include <math.h>

#ifndef ID
#define ID "probe"
#endif
#ifndef VERSION
#define VERSION "1.0.0"
#endif
#ifndef CATEGORY
#define CATEGORY STEEPLE_MOD_RULES
#endif
#ifndef MAJOR
#define MAJOR STEEPLE_INTERFACE_MAJOR
#endif
#ifndef MINOR
#define MINOR STEEPLE_INTERFACE_MINOR
#endif
#ifndef SIZE
#define SIZE sizeof(steeple_mod)
#endif
#ifndef NEEDS
#define NEEDS NULL
#endif
#ifndef LIKES
#define LIKES NULL
#endif
#ifndef CONFLICTS
#define CONFLICTS NULL
#endif
#ifndef ANCHOR
#define ANCHOR "apply_gravity"
#endif
#ifndef RESULT
#define RESULT (&mod)
#endif
/* What the step adds to x. It may use `world`. */
#ifndef PUSH
#define PUSH 0
#endif

float probe_helper(void);

static uint32_t execute(void* self, steeple_context* context) {
    const steeple_world* world = self;
    (void)world;
    context->body->position.x += PUSH;
    return STEEPLE_PROCEED;
}

static void setup(void* self) {
    steeple_world* world = self;
    static const steeple_step_hooks hooks = {.size = sizeof hooks, .execute = execute};
    const steeple_recipe step = {.size = sizeof step, .role = STEEPLE_ROLE_STEP, .kind = ID ".step", .hooks = &hooks};
    world->objects->define(world, &step);
    const steeple_search body = {.type = steeple_id_of("steeple.body"), .deep = true};
    const steeple_placement place = {.size = sizeof place, .kind = ID ".step", .side = STEEPLE_AFTER, .anchor = ANCHOR};
    world->bodies->place(world, world->objects->find(world, (steeple_handle){0}, &body), &place);
}

STEEPLE_MOD_ENTRY {
    static const char* const needs[] = {NEEDS, NULL};
    static const char* const likes[] = {LIKES, NULL};
    static const char* const conflicts[] = {CONFLICTS, NULL};
    static const steeple_mod_hooks hooks = {.size = sizeof hooks, .setup = setup};
    static const steeple_recipe recipe = {.size = sizeof recipe, .hooks = &hooks};
    static const steeple_mod mod = {SIZE,    MAJOR, MINOR,     ID, VERSION, "A probe.", CATEGORY, needs,
                                    &recipe, likes, conflicts, 0,  NULL,    NULL,       NULL,     NULL};
    return RESULT;
}
