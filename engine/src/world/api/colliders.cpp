#include "body/convex.hpp"
#include "world/api/tables.hpp"

#include <steeple/c/colliders.h>

namespace steeple::host {
namespace {

Obstacles& obstacles(const Caller& caller) { return caller.engine().bodies.obstacles; }

Handle create_collider(Caller caller, Handle entity, const steeple_shape* shape, Vec2 position) {
    caller.owner.require_writer("make a collider");
    return obstacles(caller)
        .create(caller.container(entity), caller.owner, read_sized(shape, "the shape"), position)
        .object.handle;
}

void move(Caller caller, Handle collider, Vec2 position) { caller.writable<Collider>(collider).move_to(position); }

void set_shape(Caller caller, Handle collider, const steeple_shape* shape) {
    caller.writable<Collider>(collider).set_shape(read_sized(shape, "the shape"));
}

steeple_collider_info collider_info(Caller caller, Handle handle) {
    const Collider& collider = caller.store.at<Collider>(handle);
    steeple_shape& shape = obstacles(caller).shape_answer = collider.shape();
    shape.size = sizeof shape;
    shape.corner_count = std::min<std::uint32_t>(shape.corner_count, STEEPLE_SHAPE_CORNER_LIMIT);
    return {collider.position(), bounds_of(shape, collider.position()), &shape};
}

Handle collider_at(Caller caller, std::uint32_t index) {
    for (const Collider* collider : obstacles(caller).colliders())
        if (collider->object.active() && index-- == 0) return collider->object.handle;
    return {};
}

void switch_block(Caller caller, steeple_name block, bool on) {
    caller.owner.require_writer("switch a block");
    obstacles(caller).switch_block(block, on, caller.owner);
}

bool is_block_on(Caller caller, Id block) { return obstacles(caller).is_block_on(block); }
void push_out(Caller caller, Handle body) { obstacles(caller).push_out(caller.writable<BodyComponent>(body).data()); }

void switch_tile(Caller caller, std::int32_t column, std::int32_t row, bool on) {
    caller.owner.require_writer("switch a tile");
    obstacles(caller).switch_tile(column, row, on, caller.owner);
}

bool is_tile_on(Caller caller, std::int32_t column, std::int32_t row) {
    return obstacles(caller).is_tile_on(column, row);
}

} // namespace

const steeple_colliders_table colliders_table{.size = sizeof colliders_table,
                                              .create = exported<create_collider>,
                                              .move = exported<move>,
                                              .set_shape = exported<set_shape>,
                                              .info = exported<collider_info>,
                                              .at = exported<collider_at>,
                                              .switch_block = exported<switch_block>,
                                              .is_block_on = exported<is_block_on>,
                                              .push_out = exported<push_out>,
                                              .switch_tile = exported<switch_tile>,
                                              .is_tile_on = exported<is_tile_on>};

} // namespace steeple::host
