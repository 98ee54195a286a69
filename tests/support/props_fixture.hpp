// Rooms with props in them.
#pragma once

#include "support/room.hpp"

#include <steeple/props.hpp>

namespace steeple::test {

/// `list` is what level.json has under "props".
inline World with_props(Room room, const std::string& list, const WorldOptions& options = {}) {
    room.level.mod_data["props"] = list;
    return room.world(options);
}

inline Ref<Prop> prop(const WorldView& world, const char* name) { return Props{world}.find(name); }

inline bool is_free(const World& world) {
    const Body& body = world.player()->body();
    return !world.terrain().query(hitbox(body), body.screen).blocked;
}

inline bool stands_on(const World& world, const Ref<Prop>& carrier) {
    const Body& body = world.player()->body();
    Box below = hitbox(body);
    below.y += 3; // a body that is walking uphill ends its tick a little above the surface
    return body.grounded && world.terrain().query(below, body.screen).collider == carrier->collider().handle();
}

} // namespace steeple::test
