#include "world/api/tables.hpp"

#include "world/api/data_tables.hpp"
#include "world/api/show_tables.hpp"
#include "world/api/simulation_tables.hpp"
#include "world/migration.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

const void* find_table(steeple_world* world, const char* name, std::uint32_t version) {
    const std::initializer_list<std::pair<std::string_view, const void*>> tables{
        {"steeple.objects", world->objects},   {"steeple.events", world->events},
        {"steeple.entities", world->entities}, {"steeple.rules", world->rules},
        {"steeple.terrain", world->terrain},   {"steeple.bodies", world->bodies},
        {"steeple.plans", world->plans},       {"steeple.acts", world->acts},
        {"steeple.actors", world->actors},     {"steeple.colliders", world->colliders},
        {"steeple.settings", world->settings}, {"steeple.overrides", world->overrides},
        {"steeple.drawing", world->drawing},   {"steeple.sound", world->sound},
        {"steeple.text", world->text},         {"steeple.futures", world->futures},
        {"steeple.input", world->input},       {"steeple.items", world->items},
        {"steeple.services", world->services}, {"steeple.migration", world->migration},
        {"steeple.props", world->props},
    };
    for (const auto& [known, table] : tables)
        if (name != nullptr && known == name && version == 1) return table;
    return nullptr;
}

} // namespace

steeple_world host_tables() {
    steeple_world world{};
    world.size = sizeof world;
    world.objects = objects_table();
    world.settings = settings_table();
    world.input = input_table();
    world.items = items_table();
    world.services = services_table();
    world.events = events_table();
    world.entities = entities_table();
    world.rules = rules_table();
    world.terrain = terrain_table();
    world.bodies = bodies_table();
    world.plans = plans_table();
    world.acts = acts_table();
    world.actors = actors_table();
    world.colliders = colliders_table();
    world.overrides = overrides_table();
    world.drawing = drawing_table();
    world.sound = sound_table();
    world.text = text_table();
    world.futures = futures_table();
    world.migration = migration_table();
    world.props = props_table();
    world.find_table = find_table;
    return world;
}

const char* required(const char* text, const char* what) {
    if (text == nullptr) throw Error{fmt::format("{} is null", what)};
    return text;
}

void set_error(Owner& owner, const char* message) noexcept {
    owner.store->errors_raised = true;
    if (owner.error != nullptr) return; // the first one that nobody dealt with is the cause of the rest
    owner.error_text = message;
    owner.error = owner.error_text.c_str();
}

} // namespace steeple::host
