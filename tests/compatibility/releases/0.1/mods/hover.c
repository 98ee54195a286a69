/* The player hovers at the top of each jump. */
#include <steeple/mod.h>

#include <stdlib.h>

/* It holds only pointers into the world, which owns all that changes, and so can save, rewind and reload it. */
typedef struct hover {
    int32_t* hovered;
    const float* limit;
} hover;

static void* hover_create(const void* data, steeple_builder* builder) {
    (void)data;
    hover* self = malloc(sizeof *self);
    if (self == NULL) {
        builder->world->objects->fail(builder->world, builder->self, "out of memory");
        return NULL;
    }
    const steeple_field field = {.name = "hovered", .type = STEEPLE_FIELD_I32, .count = 1};
    self->hovered = builder->state(builder, NULL, sizeof *self->hovered, &field, 1);
    self->limit = builder->tunable(builder, "hover.hover_ticks");
    return self;
}

/* A step that the player's body runs on every tick. `steeple steps` lists them all. */
static uint32_t hover_execute(void* instance, steeple_context* context) {
    const hover* self = instance;
    steeple_body* body = context->body;
    if (body->grounded || body->in_sand) {
        *self->hovered = 0;
    } else if (body->velocity.y > 0 && (float)*self->hovered < *self->limit) {
        body->velocity.y = 0;
        ++*self->hovered;
    }
    return STEEPLE_PROCEED;
}

/* A recipe with no `create` has the world as its `self`. An error left in world->error fails the setup. */
static void setup(void* self) {
    steeple_world* world = self;
    const steeple_tunable limit = {.size = sizeof limit,
                                   .name = "hover.hover_ticks",
                                   .description = "How long the player hovers in each flight",
                                   .value = 30,
                                   .maximum = 600};
    world->rules->declare_tunable(world, &limit);

    static const steeple_step_hooks hooks = {.size = sizeof hooks, .execute = hover_execute};
    const steeple_recipe step = {.size = sizeof step,
                                 .role = STEEPLE_ROLE_STEP,
                                 .kind = "hover.hover",
                                 .hooks = &hooks,
                                 .create = hover_create,
                                 .destroy = free};
    world->objects->define(world, &step);

    const steeple_search player = {.type = steeple_id_of("steeple.player")};
    const steeple_search body = {.type = steeple_id_of("steeple.body")};
    const steeple_handle entity = world->objects->find(world, (steeple_handle){0}, &player);
    const steeple_placement placement = {
        .size = sizeof placement, .kind = step.kind, .side = STEEPLE_AFTER, .anchor = "apply_gravity"};
    world->bodies->place(world, world->objects->find(world, entity, &body), &placement);
}

STEEPLE_MOD_ENTRY {
    static const steeple_mod_hooks hooks = {.size = sizeof hooks, .setup = setup};
    static const steeple_recipe recipe = {.size = sizeof recipe, .hooks = &hooks};
    static const steeple_mod mod = {.size = sizeof mod,
                                    .interface_major = STEEPLE_INTERFACE_MAJOR,
                                    .interface_minor = STEEPLE_INTERFACE_MINOR,
                                    .id = "hover",
                                    .version = "0.1.0",
                                    .description = "Hover at the top of each jump.",
                                    .recipe = &recipe};
    return &mod;
}
