// Entities and components.
#pragma once

#include "entity/events.hpp"
#include "entity/schedule.hpp"

namespace steeple::host {

class Entity;

/// A user's component, and the base of the engine's own.
class Component : public Native {
public:
    static constexpr auto type = "steeple.component";

    explicit Component(Builder& builder, Id its_family = steeple_id_of(type));
    /// Null if the object is not a component.
    static Component* of(const Object& object) {
        return object.role() == STEEPLE_ROLE_COMPONENT ? static_cast<Component*>(object.native.get()) : nullptr;
    }

    /// Null while it is detached.
    [[nodiscard]] Entity* entity() const;
    void attach(Entity& to);
    void detach();

    [[nodiscard]] virtual std::uint32_t stage() const { return object.hooks<steeple_component_hooks>().stage; }
    /// Brings caches up to date before a tick, and gives what to call in it.
    virtual Update prepare() { return bind_hook<&steeple_component_hooks::update>(object); }
    /// A component that keeps its entity's position overrides these two.
    [[nodiscard]] virtual std::optional<Vec2> position() const { return {}; }
    virtual void place(Vec2 /*position*/) {}

    void on_created() override;
    void on_destroying() override { detach(); }
    void on_enabled_changed() override;

protected:
    virtual void on_attached() {}

    Events& events;
    Schedule& schedule;

private:
    void join();
    /// Runs on_enable or on_disable if its activity has changed.
    void settle();
    void announce(Entity& to, const Name& what);

    /// on_enable has run and on_disable has not.
    bool& running_;
};

class Entity final : public Native {
public:
    static constexpr auto kind = "steeple.entity";
    static constexpr Id family_id = steeple_id_of(kind);
    static constexpr auto noun = "an entity";

    explicit Entity(Builder& builder);

    [[nodiscard]] steeple_transform transform() const;
    void set_transform(const steeple_transform& transform);
    [[nodiscard]] steeple_transform world_transform() const;
    void set_parent(Object& parent);

    void on_created() override;
    void on_destroying() override;
    void on_enabled_changed() override;

private:
    friend class Component;
    struct Placement : steeple_transform {
        void list_fields(FieldList& list) const;
    };

    /// The component that keeps its position, if any.
    [[nodiscard]] Component* mover() const;

    Placement& placement_;
    Schedule& schedule_;
};

} // namespace steeple::host
