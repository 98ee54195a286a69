// The objects that hold the state of props. Box2D keeps none between ticks.
#pragma once

#include "body/obstacles.hpp"
#include "props/box2d_step.hpp"
#include "props/geometry.hpp"

namespace steeple::host::physics {

class Props;

/// Its first child is its collider. A route tells props apart by their colliders, so its own fields are incidental.
class Prop final : public Native {
public:
    static constexpr auto kind = steeple::Prop::kind;
    static constexpr Id family_id = steeple_id_of(kind);
    static constexpr auto noun = "a prop";
    /// How long it must lie still to fall asleep.
    static constexpr std::int32_t ticks_to_sleep = 30;

    struct Shape : steeple_prop {
        void list_fields(FieldList& list) const;
    };
    struct Condition {
        steeple_prop_motion motion{};
        /// A digest of the places of the bodies beside it, or 0 for none. A change wakes it.
        std::uint64_t company = 0;
        std::int32_t still_ticks = 0;
        void list_fields(FieldList& list) const;
    };

    explicit Prop(Builder& builder);

    /// Null if someone has destroyed it, and the prop then takes no part.
    [[nodiscard]] Collider* collider() const {
        return object.children.empty() ? nullptr : object.children.front()->as<Collider>();
    }
    [[nodiscard]] bool awake() const { return now.still_ticks < ticks_to_sleep; }
    void wake();
    void set_motion(const steeple_prop_motion& motion);
    void apply_impulse(Vec2 impulse, Vec2 point);
    /// Brings the collider to where the prop is.
    void place_collider();

    void link() override;
    void on_destroying() override;
    void on_enabled_changed() override;

    Shape& shape;
    Condition& now;
    /// What it touched when it last moved, sorted.
    List<Handle> touching;
    List<Support> supports;

private:
    Props& props_;
};

/// A child of its `prop`.
class Joint final : public Native {
public:
    static constexpr auto kind = "steeple.joint";
    static constexpr Id family_id = steeple_id_of(kind);

    /// An anchor on a prop is relative to it, at an angle of 0.
    struct Tie : steeple_joint {
        void list_fields(FieldList& list) const;
    };

    explicit Joint(Builder& builder);

    /// Whether it and its props are there and on.
    [[nodiscard]] bool holds() const;
    /// With its anchors in world pixels. Only while it holds.
    [[nodiscard]] steeple_joint placed() const;
    void wake_props() const;

    void link() override;
    void on_destroying() override;
    void on_enabled_changed() override { wake_props(); }

    Tie& tie;

private:
    Props& props_;
};

/// Scenery that code has added. It is in no hash.
class AddedScenery final : public Native {
public:
    static constexpr auto kind = "steeple.scenery";
    static constexpr Id family_id = steeple_id_of(kind);

    struct Item : steeple_scenery {
        void list_fields(FieldList& list) const;
    };

    explicit AddedScenery(Builder& builder);
    void link() override;
    void on_destroying() override;

    Item& item;

private:
    Props& props_;
};

} // namespace steeple::host::physics
