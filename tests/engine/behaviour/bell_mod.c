/* A mod in plain C. Its ringer requests "toll", whose plan counts with a leaf and then performs the act "ring". */
#include "bell_mod.h"

#include <stdlib.h>

typedef struct counter {
    steeple_world* world;
    steeple_handle self;
    int32_t* count;
} counter;

static void* create_counter(const void* data, steeple_builder* builder) {
    static const steeple_field field = {"count", STEEPLE_FIELD_I32, 0, 1, STEEPLE_MATTERS, 0};
    counter* made = malloc(sizeof *made);
    (void)data;
    if (made != NULL)
        *made = (counter){builder->world, builder->self, builder->state(builder, NULL, sizeof(int32_t), &field, 1)};
    return made;
}

static void announce(counter* it, const char* what) {
    const steeple_event event = {.name = {steeple_id_of(what), what}, .subject = it->self, .value = ++*it->count};
    it->world->events->emit(it->world, &event);
}

static uint32_t tick_leaf(void* self) {
    counter* it = self;
    announce(it, "pull");
    return *it->count < it->world->objects->argument(it->world, it->self, 0).number ? STEEPLE_RUNNING : STEEPLE_SUCCESS;
}

static uint32_t tick_act(void* self, uint32_t phase) {
    counter* it = self;
    announce(it, phase == STEEPLE_PHASE_LATE ? "dong" : "wrong phase");
    return *it->count % 2 == 0 ? STEEPLE_OUTCOME_SUCCESS : STEEPLE_OUTCOME_PENDING;
}

static void define(steeple_world* world, uint32_t role, const char* kind, const void* hooks) {
    const steeple_recipe recipe = {
        .size = sizeof recipe, .role = role, .kind = kind, .hooks = hooks, .create = create_counter, .destroy = free};
    world->objects->define(world, &recipe);
}

static void setup(void* self) {
    static const steeple_leaf_hooks leaf = {.size = sizeof leaf, .tick = tick_leaf};
    static const steeple_act_hooks act = {.size = sizeof act, .phases = STEEPLE_PHASE_LATE, .tick = tick_act};
    static const steeple_value pulls = {.type = STEEPLE_VALUE_NUMBER, .number = 2};
    static const steeple_value ring = {.type = STEEPLE_VALUE_TEXT, .text = "ring"};
    static const steeple_node nodes[] = {
        {"steeple.seq", NULL, 2, 0, NULL}, {"bell.pull", NULL, 0, 1, &pulls}, {"steeple.perform", NULL, 0, 1, &ring}};
    static const steeple_action toll = {.size = sizeof toll, .name = "toll", .plan = {nodes, 3}};
    const steeple_action* actions[] = {&toll};
    const steeple_handle none = {0};
    steeple_world* world = self;

    define(world, STEEPLE_ROLE_LEAF, "bell.pull", &leaf);
    define(world, STEEPLE_ROLE_ACT, "bell.ring", &act);
    const steeple_handle bell = world->objects->create(world, "steeple.entity", none, "bell", NULL, 0);
    const steeple_handle theater = world->objects->create(world, "steeple.theater", bell, NULL, NULL, 0);
    world->acts->init(world, world->objects->create(world, "bell.ring", theater, NULL, NULL, 0), "ring", theater, true);
    const steeple_handle ringer = world->actors->create(world, bell, "ringer", actions, 1);
    world->actors->request(world, ringer, 1, (steeple_name){steeple_id_of("toll"), "toll"}, none);
}

const steeple_mod* bell_mod(void) {
    static const steeple_mod_hooks hooks = {.size = sizeof hooks, .setup = setup};
    static const steeple_recipe recipe = {.size = sizeof recipe, .hooks = &hooks};
    static const steeple_mod mod = {.size = sizeof mod,
                                    .interface_major = STEEPLE_INTERFACE_MAJOR,
                                    .interface_minor = STEEPLE_INTERFACE_MINOR,
                                    .id = "bell",
                                    .version = "1.0.0",
                                    .recipe = &recipe};
    return &mod;
}
