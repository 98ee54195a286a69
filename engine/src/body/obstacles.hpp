// Everything that a body can meet: the terrain, less the blocks that are switched off, plus the colliders.
#pragma once

#include "level/terrain_system.hpp"

#include <steeple/colliders.hpp>

namespace steeple::host {

class BodyComponent;
class Collider;

class Obstacles final : public System {
public:
    explicit Obstacles(Store& store);

    /// Whether the answer to a query can change while the body stays put.
    [[nodiscard]] bool is_dynamic() const { return !colliders_.empty() || !switches_.empty(); }
    /// `ignored` is left out.
    void query(Box box, int screen, bool upside_down, Collision& result, const Collider* ignored = nullptr);
    void push_out(Body& body);

    Collider& create(Object& parent, Owner& creator, const steeple_shape& shape, Vec2 position);
    /// Sorted by handle, so that the order does not depend on how the world came to be.
    [[nodiscard]] const std::vector<Collider*>& colliders() const { return colliders_; }
    void switch_block(steeple_name block, bool on, Owner& creator);
    [[nodiscard]] bool is_block_on(Id block) const;

    void add(BodyComponent& body) { bodies_.push_back(&body); }
    void remove(BodyComponent& body) { std::erase(bodies_, &body); }
    void unlink_all() override;

    /// What the last call for a collider's shape gave.
    steeple_shape shape_answer{};

private:
    friend class Collider;
    class Switch;

    [[nodiscard]] bool is_blocked(const Body& body, Box box, const Collider* ignored = nullptr);
    /// Calls `visit` with the data of each body that is on an entity and enabled.
    template <class Visit>
    void each_body(const Visit& visit);
    void become_dynamic();
    void move(Collider& collider, Vec2 position);
    void carry(Body& body, Axis axis, int distance, const Collider& carrier);
    void shove(Body& body, const Collider& collider, int right, int down);

    Store& store_;
    TerrainSystem& terrains_;
    const float* classic_slopes_ = nullptr;
    std::vector<BodyComponent*> bodies_;
    std::vector<Collider*> colliders_;
    std::vector<Switch*> switches_;
};

class Collider final : public Native {
public:
    static constexpr auto kind = steeple::Collider::kind;
    static constexpr Id family_id = steeple_id_of(kind);
    static constexpr auto noun = "a collider";

    explicit Collider(Builder& builder);

    [[nodiscard]] const steeple_shape& shape() const { return state_.shape; }
    [[nodiscard]] Vec2 position() const { return state_.position; }
    void set_shape(const steeple_shape& shape);
    void move_to(Vec2 position) { obstacles_.move(*this, position); }
    [[nodiscard]] bool overlaps(Box box) const;

    void link() override;
    void on_destroying() override { std::erase(obstacles_.colliders_, this); }
    void on_enabled_changed() override;

private:
    friend class Obstacles;
    struct Placement {
        Vec2 position{};
        steeple_shape shape{};
        void list_fields(FieldList& list) const;
    };

    Obstacles& obstacles_;
    Placement& state_;
};

} // namespace steeple::host
