/* Takes away the upper floor, tile by tile, through the tables that interface 1.1 added to. */
#include <steeple/c/colliders.h>
#include <steeple/c/outside.h>
#include <steeple/mod.h>

static void setup(void* self) {
    steeple_world* world = self;
    const int32_t columns = world->terrain->level(world)->width / 8;
    for (int32_t column = 0; column < columns; ++column) world->colliders->switch_tile(world, column, 41, false);
    world->outside->log(world, world->terrain->title(world));
}

STEEPLE_MOD_ENTRY {
    static const steeple_mod_hooks hooks = {.size = sizeof hooks, .setup = setup};
    static const steeple_recipe recipe = {.size = sizeof recipe, .hooks = &hooks};
    static const steeple_mod mod = {.size = sizeof mod,
                                    .interface_major = STEEPLE_INTERFACE_MAJOR,
                                    .interface_minor = STEEPLE_INTERFACE_MINOR,
                                    .id = "trapdoor",
                                    .version = "1.0.0",
                                    .recipe = &recipe,
                                    .name = "Trapdoor"};
    return &mod;
}
