// Entities: things with a transform, children and components.
#pragma once

#include <steeple/recipe.hpp>

namespace steeple {

using Transform = steeple_transform;

namespace event {
/// These three are about the entity; `other` is the component.
inline constexpr Name components_changed{"components_changed"};
inline constexpr Name component_added{"component_added"};
inline constexpr Name component_removed{"component_removed"};
} // namespace event

/// A view of any component.
class AnyComponent : public Object {
public:
    static constexpr auto type = "steeple.component";
    using Object::Object;
};

/// Makes and finds the entities under one parent.
class Entities {
public:
    Entities(steeple_world* world, Handle parent) : world_{world}, parent_{parent} {}

    /// A plain entity.
    Ref<Entity> spawn(const std::string& name = "entity") const {
        return detail::create<Entity>(world_, "steeple.entity", parent_, name.c_str());
    }
    /// An entity of your own class.
    template <class T, class... Arguments>
    Ref<T> spawn(Arguments&&... arguments) const {
        return detail::define_and_create<T>(WorldView{world_}, parent_, std::forward<Arguments>(arguments)...);
    }
    /// An entity of a kind that is already defined. It reads `arguments` with `argument()`.
    Ref<Entity> spawn_kind(const std::string& kind, std::initializer_list<Value> arguments = {}) const {
        return detail::create<Entity>(world_, kind, parent_, nullptr, arguments);
    }

    /// The first of a type at any depth, parents first. T may be a component's type too.
    template <class T>
    [[nodiscard]] Ref<T> find() const {
        return detail::noting_miss(detail::find<T>(world_, parent_, true), parent_, "an object of the class",
                                   detail::kind_text<T>());
    }
    template <class T = Entity>
    [[nodiscard]] Ref<T> find(Name name) const {
        return detail::noting_miss(detail::find<T>(world_, parent_, true, name.id), parent_, "the name", name.text);
    }
    template <class T = Entity>
    [[nodiscard]] std::vector<Ref<T>> all() const {
        return detail::find_all<T>(world_, parent_, true);
    }

private:
    steeple_world* world_;
    Handle parent_;
};

/// A view of any entity. While it is disabled, neither it nor anything under it updates.
class Entity : public Object {
public:
    static constexpr auto type = "steeple.entity";
    using Object::Object;

    /// Makes a component and attaches it. `arguments` become part of T's recipe, so they are the same for every T;
    /// what differs from one entity to the next belongs in its state.
    template <class T, class... Arguments>
    Ref<T> add(Arguments&&... arguments) const {
        return detail::define_and_create<T>(world(), handle(), std::forward<Arguments>(arguments)...);
    }
    /// A component of a kind that is already defined. It reads `arguments` with `argument()`.
    Ref<AnyComponent> add_kind(const std::string& kind, std::initializer_list<Value> arguments = {}) const {
        return detail::create<AnyComponent>(c_world(), kind, handle(), nullptr, arguments);
    }
    /// Does nothing if it is already here, and throws if it is attached to another entity.
    void attach(Handle component) const { ask(c_world()->entities->attach, component); }
    /// The component keeps its state and can be attached again. Does nothing if it is not here.
    void detach(Handle component) const { ask(c_world()->entities->detach, component); }

    /// The first T on this entity itself. A class with `using Base = T` counts as a T.
    template <class T>
    [[nodiscard]] Ref<T> get() const {
        return detail::noting_miss(detail::find<T>(c_world(), handle(), false), handle(), "a component of the class",
                                   detail::kind_text<T>());
    }
    template <class T = AnyComponent>
    [[nodiscard]] std::vector<Ref<T>> get_all() const {
        return detail::find_all<T>(c_world(), handle(), false);
    }

    [[nodiscard]] Entities children() const { return {c_world(), handle()}; }
    [[nodiscard]] Ref<Entity> parent() const { return Ref<Object>{c_world(), info().parent}.as<Entity>(); }
    /// A null handle is the world.
    void set_parent(Handle parent) const { ask(c_world()->entities->set_parent, parent); }

    /// Relative to the parent. An entity with a body has that body's position, which is in world pixels.
    [[nodiscard]] Transform transform() const { return ask(c_world()->entities->transform); }
    void set_transform(const Transform& transform) const { ask(c_world()->entities->set_transform, &transform); }
    [[nodiscard]] Transform world_transform() const { return ask(c_world()->entities->world_transform); }
    [[nodiscard]] Vec2 position() const { return transform().position; }
    void set_position(Vec2 position) const {
        Transform moved = transform();
        moved.position = position;
        set_transform(moved);
    }
};

/// The base of your own entity classes.
class CustomEntity : public Entity, public Stateful {
public:
    /// Runs once, when the entity is made: add its components here. A restore does not repeat it.
    virtual void setup() {}
    /// Runs each tick before its components. `step` is the tunable "timer.step".
    virtual void update(float /*step*/) {}

    static constexpr std::uint32_t role = STEEPLE_ROLE_ENTITY;
    template <class T>
    static steeple_entity_hooks hooks() {
        steeple_entity_hooks table{sizeof table, nullptr, nullptr};
        table.setup = [](void* self) { detail::run_hook<T, CustomEntity>(self, [](auto& it) { it.setup(); }); };
        if constexpr (!STEEPLE_INHERITS(T, CustomEntity, update))
            table.update = [](void* self, float step) {
                detail::run_hook<T, CustomEntity>(self, [=](auto& it) { it.update(step); });
            };
        return table;
    }
};

inline Entities WorldView::entities() const { return {world_, {}}; }
inline Ref<Entity> Object::entity() const { return {world_, ask(c_world()->entities->entity_of)}; }

} // namespace steeple
