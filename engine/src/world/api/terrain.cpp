#include "world/api/tables.hpp"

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

} // namespace

const steeple_terrain_table terrain_table{.size = sizeof terrain_table,
                                          .define_block = exported<define_block>,
                                          .level = exported<level>,
                                          .tile = exported<tile>,
                                          .query = exported<query>};

} // namespace steeple::host
