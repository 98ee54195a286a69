/* Solid blocks that carry whoever stands on them. A whole mod in plain C. */
#include <steeple/c/overrides.h>
#include <steeple/mod.h>

#include <stdlib.h>

/* Each body has one. It holds only what the host has bound: anything that changes would go in builder->state. */
typedef struct belt {
    steeple_world* world;
    const float* speed;
    const uint64_t* left;
    const uint64_t* right;
} belt;

static void* belt_create(const void* data, steeple_builder* builder) {
    (void)data;
    belt* self = malloc(sizeof *self);
    if (self == NULL) {
        builder->world->objects->fail(builder->world, builder->self, "out of memory");
        return NULL;
    }
    self->world = builder->world;
    self->speed = builder->tunable(builder, "conveyor.speed");
    self->left = builder->block(builder, "conveyor.left");
    self->right = builder->block(builder, "conveyor.right");
    return self;
}

/* -1 or 1; 0 on no belt, or astride two that oppose each other. */
static int direction_underfoot(const belt* self, const steeple_body* body) {
    if (!body->grounded || (*self->left | *self->right) == 0) return 0;
    const steeple_box soles = {(int32_t)body->position.x, (int32_t)body->position.y + body->height, body->width, 1};
    const uint64_t blocks = self->world->terrain->query(self->world, soles, body->screen).overlaps.blocks;
    return ((blocks & *self->right) != 0) - ((blocks & *self->left) != 0);
}

static bool is_stopped_after(steeple_context* context, float move) {
    const float x = context->body->position.x;
    context->body->position.x = x + move;
    const bool stopped = context->stops(context, STEEPLE_AXIS_X, context->query(context));
    context->body->position.x = x;
    return stopped;
}

static float belt_x_move(void* instance, steeple_context* context, float move) {
    const belt* self = instance;
    const int direction = direction_underfoot(self, context->body);
    if (direction == 0 || self->world->overrides->is_frozen(self->world)) return move;
    const float carried = move + (float)direction * *self->speed;
    /* A body backs out of a wall against its velocity, so it must not be carried into one in any other direction. */
    const bool goes_with_velocity = carried * context->body->velocity.x > 0;
    return goes_with_velocity || !is_stopped_after(context, carried) ? carried : 0;
}

static void define_block(steeple_world* world, const char* id, steeple_colour colour) {
    const steeple_block block = {sizeof block, id, colour, colour, STEEPLE_SOLID | STEEPLE_SUPPORTS_SLOPES};
    world->terrain->define_block(world, &block);
}

/* A recipe with no `create` has the world as its `self`. An error left in world->error fails the setup. */
static void setup(void* self) {
    steeple_world* world = self;
    const steeple_tunable speed = {sizeof speed, "conveyor.speed", "How fast belts carry, in pixels a tick", 1, 0, 8,
                                   false};
    world->rules->declare_tunable(world, &speed);
    define_block(world, "conveyor.left", (steeple_colour){200, 80, 160});
    define_block(world, "conveyor.right", (steeple_colour){80, 160, 200});

    /* A late priority, so that water and sand slow the walker and not the belt. */
    static const steeple_block_hooks hooks = {.size = sizeof hooks, .priority = 100, .x_move = belt_x_move};
    const steeple_recipe recipe = {.size = sizeof recipe,
                                   .role = STEEPLE_ROLE_BLOCK,
                                   .kind = "conveyor.belt",
                                   .hooks = &hooks,
                                   .create = belt_create,
                                   .destroy = free};
    world->objects->define(world, &recipe);
    world->bodies->add_to_every_body(world, "conveyor.belt", "conveyor.belt");
}

STEEPLE_MOD_ENTRY {
    static const steeple_mod_hooks hooks = {.size = sizeof hooks, .setup = setup};
    static const steeple_recipe recipe = {.size = sizeof recipe, .hooks = &hooks};
    static const steeple_mod mod = {.size = sizeof mod,
                                    .interface_major = STEEPLE_INTERFACE_MAJOR,
                                    .interface_minor = STEEPLE_INTERFACE_MINOR,
                                    .id = "conveyor",
                                    .version = "1.0.0",
                                    .description = "Adds the blocks conveyor.left and conveyor.right.",
                                    .category = STEEPLE_MOD_BLOCKS,
                                    .recipe = &recipe};
    return &mod;
}
