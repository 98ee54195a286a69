#include "entity/entities.hpp"

#include "state/builder.hpp"

#include <steeple/entity.hpp>

#include <fmt/format.h>

#include <cmath>

namespace steeple::host {

Component::Component(Builder& builder, Id its_family)
    : Native{builder, its_family}, events{store.system<Events>()}, schedule{store.system<Schedule>()},
      running_{builder.state<bool>("steeple.running")} {}

Entity* Component::entity() const { return object.parent->as<Entity>(); }

void Component::on_created() {
    if (entity() != nullptr) join();
}

void Component::attach(Entity& to) {
    if (entity() == &to) return;
    if (entity() != nullptr)
        throw Error{fmt::format("cannot attach '{}' to '{}': it is attached to '{}'. Detach it first.", object.name,
                                to.object.name, entity()->object.name)};
    if (object.dying || to.object.dying)
        throw Error{
            fmt::format("cannot attach '{}' to '{}' while one is being destroyed", object.name, to.object.name)};
    store.move(object, to.object);
    join();
}

void Component::join() {
    Entity& joined = *entity();
    schedule.invalidate();
    if (joined.mover() == this) place(joined.placement_.position);
    on_attached();
    settle();
    announce(joined, event::component_added);
}

void Component::detach() {
    Entity* left = entity();
    if (left == nullptr) return;
    if (left->mover() == this) left->placement_.position = *position();
    store.move(object, store.root());
    schedule.drop(object);
    events.end_subscriptions(object, true);
    settle();
    announce(*left, event::component_removed);
}

void Component::on_enabled_changed() {
    schedule.drop(object);
    if (!object.enabled) events.end_subscriptions(object, false);
    settle();
}

void Component::settle() {
    const bool should_run = object.enabled && entity() != nullptr;
    if (std::exchange(running_, should_run) == should_run) return;
    const auto& hooks = object.hooks<steeple_component_hooks>();
    if (const auto hook = should_run ? hooks.on_enable : hooks.on_disable) call_hook(object, hook);
}

void Component::announce(Entity& to, const Name& what) {
    if (object.presence != to.object.presence) return; // the simulation must not notice who watches it
    events.fire(to.object, event::components_changed, object.handle);
    events.fire(to.object, what, object.handle);
}

void Entity::Placement::list_fields(FieldList& list) const {
    list.add("position", position);
    list.add("rotation", rotation);
    list.add("scale", scale);
}

Entity::Entity(Builder& builder)
    : Native{builder, family_id},
      placement_{builder.state("transform", Placement{{{0, 0}, 0, {1, 1}}})}, schedule_{store.system<Schedule>()} {}

Component* Entity::mover() const {
    for (const Object* child : object.children)
        if (Component* component = Component::of(*child); component && component->position()) return component;
    return nullptr;
}

steeple_transform Entity::transform() const {
    steeple_transform result = placement_;
    if (const Component* component = mover()) result.position = *component->position();
    return result;
}

void Entity::set_transform(const steeple_transform& transform) {
    if (!std::isfinite(transform.position.x) || !std::isfinite(transform.position.y))
        throw Error{fmt::format("cannot move '{}' to a position that is not finite", object.name)};
    static_cast<steeple_transform&>(placement_) = transform;
    if (Component* component = mover()) component->place(transform.position);
}

steeple_transform Entity::world_transform() const {
    const steeple_transform own = transform();
    const Entity* parent = object.parent->as<Entity>();
    if (parent == nullptr) return own;
    const steeple_transform above = parent->world_transform();
    const Vec2 offset{own.position.x * above.scale.x, own.position.y * above.scale.y};
    const auto cosine = static_cast<float>(std::cos(double{above.rotation}));
    const auto sine = static_cast<float>(std::sin(double{above.rotation}));
    const Vec2 turned{offset.x * cosine - offset.y * sine, offset.x * sine + offset.y * cosine};
    return {mover() != nullptr ? own.position : above.position + turned,
            above.rotation + own.rotation,
            {above.scale.x * own.scale.x, above.scale.y * own.scale.y}};
}

void Entity::set_parent(Object& parent) {
    if (object.parent == &parent) return;
    store.move(object, parent);
    schedule_.invalidate();
}

void Entity::on_created() {
    schedule_.invalidate();
    if (const auto setup = object.hooks<steeple_entity_hooks>().setup) call_hook(object, setup);
}

void Entity::on_destroying() {
    schedule_.drop(object);
    for (Object* child : std::vector{object.children})
        if (child->parent == &object && Component::of(*child) != nullptr) store.destroy(*child);
}

void Entity::on_enabled_changed() {
    walk(object, [this](Object& below) {
        schedule_.drop(below);
        return below.as<Entity>() != nullptr;
    });
}

} // namespace steeple::host
