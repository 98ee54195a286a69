/* Drops a ball, and throws it up again whenever it touches the level. */
#include <steeple/c/props.h>
#include <steeple/mod.h>

static void hear(void* self, const steeple_event* event, uint32_t tag) {
    steeple_world* world = self;
    (void)tag;
    if (event->other.id != 0) return;
    const steeple_vec2 middle = world->props->info(world, event->subject).motion.position;
    world->props->apply_impulse(world, event->subject, (steeple_vec2){0, -12}, middle);
}

static void setup(void* self) {
    steeple_world* world = self;
    const steeple_props_table* props = world->find_table(world, "steeple.props", 1);
    const steeple_prop ball = {.size = sizeof ball, .radius = 8, .mass = 2, .traits = STEEPLE_SOLID};
    const steeple_handle made = props->create(world, "ball", &ball, (steeple_prop_motion){.position = {100, 300}});

    const steeple_recipe recipe = {
        .size = sizeof recipe, .role = STEEPLE_ROLE_LISTENER, .kind = "juggler.hand", .on_event = hear};
    world->objects->define(world, &recipe);
    const steeple_handle hand = world->objects->create(world, recipe.kind, made, NULL, NULL, 0);
    world->events->listen(world, hand, steeple_id_of("prop_touch"), made, 0);
}

STEEPLE_MOD_ENTRY {
    static const steeple_mod_hooks hooks = {.size = sizeof hooks, .setup = setup};
    static const steeple_recipe recipe = {.size = sizeof recipe, .hooks = &hooks};
    static const steeple_mod mod = {.size = sizeof mod,
                                    .interface_major = STEEPLE_INTERFACE_MAJOR,
                                    .interface_minor = STEEPLE_INTERFACE_MINOR,
                                    .id = "juggler",
                                    .version = "1.0.0",
                                    .recipe = &recipe};
    return &mod;
}
