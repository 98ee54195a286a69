#include "world/api/tables.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

void attach(Caller caller, Handle entity, Handle handle) {
    Component* component = Component::of(caller.writable(handle));
    if (component == nullptr) throw Error{fmt::format("'{}' is not a component", caller.store.name_of(handle))};
    Entity& to = caller.store.at<Entity>(entity);
    check_place(caller, component->object.kind, to.object);
    all_or_nothing(
        caller.store, [&] { component->attach(to); }, [&] { component->detach(); });
}

void detach(Caller caller, Handle entity, Handle handle) {
    const Object* object = caller.store.find(handle);
    if (object != nullptr && object->parent->handle == entity && Component::of(*object) != nullptr)
        Component::of(caller.writable(handle))->detach();
}

void set_parent(Caller caller, Handle entity, Handle parent) {
    caller.writable<Entity>(entity).set_parent(caller.container(parent));
}
Handle entity_of(Caller caller, Handle handle) { return handle_of(caller.store.at(handle).nearest<Entity>()); }
Transform transform(Caller caller, Handle entity) { return caller.store.at<Entity>(entity).transform(); }
void set_transform(Caller caller, Handle entity, const Transform* wanted) {
    caller.writable<Entity>(entity).set_transform(*wanted);
}
Transform world_transform(Caller caller, Handle entity) { return caller.store.at<Entity>(entity).world_transform(); }

} // namespace

const steeple_entities_table entities_table{.size = sizeof entities_table,
                                            .attach = exported<attach>,
                                            .detach = exported<detach>,
                                            .set_parent = exported<set_parent>,
                                            .entity_of = exported<entity_of>,
                                            .transform = exported<transform>,
                                            .set_transform = exported<set_transform>,
                                            .world_transform = exported<world_transform>};

} // namespace steeple::host
