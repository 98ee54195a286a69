/* An observer in plain C that uses all four tables, and the files in its folder. */
#include <steeple/c/drawing.h>
#include <steeple/c/futures.h>
#include <steeple/c/sound.h>
#include <steeple/c/text.h>
#include <steeple/mod.h>

#include <string.h>

/* Its badge, and under it a bar as long as the clock of a copy that is ten ticks ahead. */
static void draw(void* self, const steeple_event* event, uint32_t tag) {
    steeple_world* world = self;
    (void)event, (void)tag;
    const steeple_sprite badge = {
        .size = sizeof badge, .image = "Badge.png", .position = {40, 50}, .tint = {255, 255, 255, 255}, .scale = 4};
    world->drawing->sprite(world, &badge);

    const steeple_world* copy = world->futures->sync(world, 0);
    for (int i = 0; i < 10; ++i) world->futures->tick(world, 0, (steeple_buttons){0});
    const steeple_box bar = {40, 70, (int32_t)copy->time->clock, 2};
    world->drawing->rectangle(world, bar, (steeple_rgba){1, 2, 3, 255}, 0);
}

static void hear(void* self, const steeple_event* event, uint32_t tag) {
    steeple_world* world = self;
    steeple_sound sound = *(const steeple_sound*)event->data;
    (void)tag;
    if (strcmp(sound.name, "splat") == 0) world->sound->veto(world);
    if (strcmp(sound.name, "jump") != 0) return;
    sound.file = "boing.wav";
    world->sound->replace(world, &sound);
    world->text->say(world, &(steeple_line){.size = sizeof(steeple_line), .text = "Boing!"});
}

static void setup(void* self) {
    steeple_world* world = self;
    steeple_recipe recipe = {.size = sizeof recipe, .role = STEEPLE_ROLE_LISTENER};
    steeple_placement place = {.size = sizeof place};

    recipe.kind = place.kind = "badge.layer";
    recipe.on_event = draw;
    world->objects->define(world, &recipe);
    world->drawing->add_layer(world, &place, STEEPLE_SPACE_SCREEN);

    recipe.kind = place.kind = "badge.filter";
    recipe.on_event = hear;
    world->objects->define(world, &recipe);
    world->sound->add_filter(world, &place);
}

STEEPLE_MOD_ENTRY {
    static const steeple_mod_hooks hooks = {.size = sizeof hooks, .setup = setup};
    static const steeple_recipe recipe = {.size = sizeof recipe, .hooks = &hooks};
    static const steeple_mod mod = {.size = sizeof mod,
                                    .interface_major = STEEPLE_INTERFACE_MAJOR,
                                    .interface_minor = STEEPLE_INTERFACE_MINOR,
                                    .id = "badge",
                                    .version = "1.0.0",
                                    .category = STEEPLE_MOD_OBSERVER,
                                    .recipe = &recipe};
    return &mod;
}
