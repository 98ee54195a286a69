// A mod on the bare C interface that does FAULT_DEED, from the environment, in the place FAULT_PLACE.
#include <steeple/c/drawing.h>
#include <steeple/c/sound.h>
#include <steeple/mod.h>

#include <cfenv>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

namespace {

bool is(const char* variable, const char* value) {
    const char* given = std::getenv(variable);
    return given != nullptr && std::strcmp(given, value) == 0;
}

int* volatile nowhere = nullptr;
volatile bool spinning = true;

[[gnu::no_sanitize("null")]] void fault_in(const char* place) {
    if (!is("FAULT_PLACE", place)) return;
    if (is("FAULT_DEED", "crash")) *nowhere = 1;
    if (is("FAULT_DEED", "abort")) std::abort();
    if (is("FAULT_DEED", "throw")) throw std::runtime_error{"the rope broke"};
    if (is("FAULT_DEED", "throw_other")) throw 7;
    if (is("FAULT_DEED", "round")) std::fesetround(FE_UPWARD);
    while (is("FAULT_DEED", "hang") && spinning) {
    }
}

[[gnu::constructor]] void load() { fault_in("load"); }
[[gnu::destructor]] void unload() { fault_in("unload"); }

struct Instance {
    steeple_world* world;
    steeple_handle self;
};

void fault_in_tick(void* self, const char* place) {
    if (static_cast<Instance*>(self)->world->time->ticks == 20) fault_in(place);
}

void define(steeple_world* world, const char* kind, std::uint32_t role, const void* hooks = nullptr) {
    steeple_recipe recipe{};
    recipe.size = sizeof recipe;
    recipe.kind = kind;
    recipe.role = role;
    recipe.hooks = hooks;
    recipe.release = [](void*) { fault_in("release"); };
    recipe.same = [](const void*, const void*) { return fault_in("same"), true; };
    recipe.create = [](const void*, steeple_builder* builder) -> void* {
        // In a setup the player is there already.
        const steeple_search player{steeple_id_of("steeple.player"), 0, {}, false};
        if (builder->world->objects->find(builder->world, {}, &player).id == 0) fault_in("rebuild");
#ifdef __SANITIZE_ADDRESS__
        const __lsan::ScopedDisabler no_leak; // once a destructor has failed, the engine runs no more of this mod's
#endif
        return new Instance{builder->world, builder->self};
    };
    recipe.destroy = [](void* self) {
        const Instance instance = *static_cast<Instance*>(self);
        delete static_cast<Instance*>(self);
        instance.world->objects->alive(instance.world, instance.self);
        instance.world->objects->destroy(instance.world, instance.self);
        fault_in("destroy");
    };
    recipe.on_event = [](void*, const steeple_event* event, std::uint32_t) { fault_in(event->name.text); };
    world->objects->define(world, &recipe);
}

void setup(void* self) {
    auto* world = static_cast<steeple_world*>(self);
    fault_in("setup");
    static constexpr steeple_step_hooks step{sizeof step, [](void* it, steeple_context*) -> std::uint32_t {
                                                 fault_in_tick(it, "step");
                                                 if (auto* own = static_cast<Instance*>(it)->world;
                                                     own->time->ticks == 20)
                                                     define(own, "faulty.listener", STEEPLE_ROLE_LISTENER);
                                                 return STEEPLE_PROCEED;
                                             }};
    steeple_block_hooks block{};
    block.size = sizeof block;
    block.gravity = [](void* it, steeple_context*, float pull) { return fault_in_tick(it, "block"), pull; };
    steeple_entity_hooks entity{};
    entity.size = sizeof entity;
    entity.update = [](void* it, float) { fault_in_tick(it, "update"); };

    define(world, "faulty.step", STEEPLE_ROLE_STEP, &step);
    define(world, "faulty.block", STEEPLE_ROLE_BLOCK, &block);
    define(world, "faulty.entity", STEEPLE_ROLE_ENTITY, &entity);
    define(world, "faulty.listener", STEEPLE_ROLE_LISTENER);
    for (const char* kind : {"faulty.step", "faulty.block"}) world->bodies->add_to_every_body(world, kind, kind);
    world->objects->create(world, "faulty.entity", {}, nullptr, nullptr, 0);
    const steeple_handle listener = world->objects->create(world, "faulty.listener", {}, nullptr, nullptr, 0);
    world->events->listen(world, listener, steeple_id_of("jump"), {}, 0);

    const steeple_placement place{sizeof place, "faulty.listener", nullptr, STEEPLE_APPEND, nullptr, false};
    const steeple_handle layer = world->drawing->add_layer(world, &place, STEEPLE_SPACE_SCREEN);
    world->events->listen(world, layer, steeple_id_of("pause"), {}, 0);
    world->sound->add_filter(world, &place);
}

} // namespace

STEEPLE_MOD_ENTRY {
    fault_in("entry");
    static constexpr steeple_mod_hooks hooks{sizeof hooks, setup, nullptr};
    static steeple_recipe recipe{};
    recipe.size = sizeof recipe;
    recipe.hooks = &hooks;
    static steeple_mod mod{};
    mod.size = sizeof mod;
    mod.interface_major = STEEPLE_INTERFACE_MAJOR;
    mod.id = "faulty";
    mod.recipe = &recipe;
    return &mod;
}
