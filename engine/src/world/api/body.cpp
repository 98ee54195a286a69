// The tables for the terrain and for bodies.
#include "world/api/tables.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

void define_block(Caller caller, const steeple_block* given) {
    caller.owner.require_writer("define a block");
    const steeple_block block = read_sized(given, "the block");
    caller.engine().terrains.define(
        {required(block.id, "the block's id"), caller.owner.id, block.first, block.last, block.traits});
}

const steeple_level* level(Caller caller) { return &caller.engine().terrains.terrain().level(); }
Tile tile(Caller caller, std::int32_t column, std::int32_t row) {
    return caller.engine().terrains.terrain().tile(column, row);
}

Collision query(Caller caller, Box box, std::int32_t screen) {
    Collision result;
    caller.engine().bodies.obstacles.query(box, screen, false, result);
    return result;
}

Handle place(Caller caller, Handle body, const steeple_placement* given) {
    const steeple_placement placement = read_sized(given, "the placement");
    Kind& kind = caller.store.kind(required(placement.kind, "the step's kind"));
    if (kind.recipe->code.role != STEEPLE_ROLE_STEP || placement.side > STEEPLE_REPLACE)
        throw Error{fmt::format("cannot place '{}': it is not a step, or the side is unknown", placement.kind)};
    const bool named = placement.name != nullptr && *placement.name != '\0';
    const char* anchor = placement.side == STEEPLE_APPEND ? "" : required(placement.anchor, "the step's anchor");
    const StepEdit edit{
        named ? placement.name : placement.kind, caller.owner.id, placement.side, anchor, placement.optional, false};
    return caller.writable<BodyComponent>(body).steps().place(kind, caller.owner, edit).handle;
}

void remove_step(Caller caller, Handle body, const char* name) {
    caller.writable<BodyComponent>(body).steps().remove(caller.owner, required(name, "the step's name"));
}

Handle step_at(Caller caller, Handle body, std::uint32_t index) {
    const auto& steps = caller.store.at<BodyComponent>(body).steps().running();
    return index < steps.size() ? steps[index]->handle : Handle{};
}

Handle find_step(Caller caller, Handle body, const char* name) {
    return handle_of(caller.store.at<BodyComponent>(body).steps().find(required(name, "the step's name")));
}

void add_to_every_body(Caller caller, const char* kind, const char* name) {
    caller.owner.require_writer("add to every body");
    Kind& found = caller.store.kind(required(kind, "the kind"));
    caller.engine().bodies.add_to_every_body(found, name != nullptr ? name : kind, caller.owner);
}

} // namespace

const steeple_terrain_table* terrain_table() {
    static constexpr steeple_terrain_table table{sizeof table, exported<define_block>, exported<level>, exported<tile>,
                                                 exported<query>};
    return &table;
}

const steeple_bodies_table* bodies_table() {
    static constexpr steeple_bodies_table table{sizeof table,      exported<place>,     exported<remove_step>,
                                                exported<step_at>, exported<find_step>, exported<add_to_every_body>};
    return &table;
}

} // namespace steeple::host
