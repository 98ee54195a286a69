#include "shop_mod.h"

#include <steeple/c/input.h>
#include <steeple/c/items.h>
#include <steeple/c/services.h>
#include <steeple/c/settings.h>

static steeple_name named(const char* text) { return (steeple_name){steeple_id_of(text), text}; }

static bool buy(void* self) {
    steeple_world* world = self;
    const int32_t price = (int32_t)world->settings->value(world, named("shop.price"));
    return world->items->add(world, named("shop.coins"), -price) && world->items->add(world, named("shop.hats"), 1);
}

static void on_event(void* self, const steeple_event* event, uint32_t tag) {
    (void)tag;
    steeple_world* world = self;
    if (event->name.id == steeple_id_of("shop.gift")) {
        world->items->add(world, named(world->input->event_text(world)), (int32_t)event->value);
    } else if (event->name.id == steeple_id_of("item_changing")) {
        const steeple_item_change* change = event->data;
        if (change->name.id == steeple_id_of("shop.hats") && change->after > 2) world->items->veto(world);
    } else if (world->input->held(world, named("buy"))) { /* the filter: nobody jumps while paying */
        steeple_buttons buttons = *world->buttons;
        buttons.jump = false;
        world->rules->set_buttons(world, buttons);
        buy(world);
    }
}

static void setup(void* self) {
    steeple_world* world = self;
    const steeple_setting price = {
        .size = sizeof price, .type = STEEPLE_SETTING_NUMBER, .name = "shop.price", .initial = 3, .maximum = 9};
    world->settings->declare(world, &price);
    const steeple_mod_button button = {.size = sizeof button, .name = "buy", .default_key = "b"};
    world->input->declare_button(world, &button);
    if (world->settings->level_has(world, NULL, "purse"))
        world->items->set(world, named("shop.coins"),
                          (int32_t)world->settings->level_value(world, NULL, "purse", STEEPLE_VALUE_NUMBER).number);

    static const shop_till till = {sizeof till, buy};
    const steeple_service_offer offer = {.size = sizeof offer, .name = "shop.till", .version = 1, .table = &till};
    world->services->offer(world, &offer);

    const steeple_recipe clerk = {
        .size = sizeof clerk, .role = STEEPLE_ROLE_LISTENER, .kind = "shop.clerk", .on_event = on_event};
    const steeple_handle nobody = {0};
    world->objects->define(world, &clerk);
    const steeple_handle listener = world->objects->create(world, clerk.kind, nobody, NULL, NULL, 0);
    world->events->listen(world, listener, steeple_id_of("shop.gift"), nobody, 0);
    world->events->listen(world, listener, steeple_id_of("item_changing"), nobody, 0);
    world->input->add_filter(world, listener, 0);
}

const steeple_mod* shop_mod(void) {
    static const steeple_mod_hooks hooks = {.size = sizeof hooks, .setup = setup};
    static const steeple_recipe recipe = {.size = sizeof recipe, .hooks = &hooks};
    static const steeple_mod mod = {.size = sizeof mod,
                                    .interface_major = STEEPLE_INTERFACE_MAJOR,
                                    .interface_minor = STEEPLE_INTERFACE_MINOR,
                                    .id = "shop",
                                    .version = "1.0.0",
                                    .recipe = &recipe};
    return &mod;
}
