// Everything that a body can meet: the terrain, less the blocks that are switched off, plus the colliders.
#pragma once

#include "body/clearing.hpp"
#include "level/terrain_system.hpp"

#include <steeple/colliders.hpp>

namespace steeple::host {

class BodyComponent;
class Collider;

class Obstacles final : public System, TileSwitches {
public:
    explicit Obstacles(Store& store);

    /// Whether a place, such as the one round a resting prop, is affected by a change.
    using Touches = std::function<bool(Box)>;

    /// Whether there is anything but the terrain.
    [[nodiscard]] bool is_dynamic() const { return !colliders_.empty() || !switches_.empty(); }
    /// Where a box could be, near where it is, and the terrain alone give the right answer about it.
    [[nodiscard]] Clearing clearing_for(Box box) const;
    /// `ignored` is left out. Gives whether the answer may be kept until the bodies are told to forget their queries.
    bool query(Box box, int screen, bool upside_down, Collision& result, const Collider* ignored = nullptr);
    [[nodiscard]] bool is_blocked(const Body& body, Box box, const Collider* ignored = nullptr);
    void push_out(Body& body);
    /// Drops all that was worked out from the state, after that has been replaced.
    void forget() {
        if (is_dynamic()) [[unlikely]]
            forget_all();
    }

    Collider& create(Object& parent, Owner& creator, const steeple_shape& shape, Vec2 position);
    /// Sorted by handle, so that the order does not depend on how the world came to be.
    [[nodiscard]] const std::vector<Collider*>& colliders() const { return colliders_; }
    void switch_block(steeple_name block, bool on, Owner& creator);
    [[nodiscard]] bool is_block_on(Id block) const;
    void switch_tile(int column, int row, bool on, Owner& creator);
    [[nodiscard]] bool is_tile_on(int column, int row) const;
    /// Of all that is switched off. 0 if nothing is.
    [[nodiscard]] std::uint64_t digest_of_switches() const;

    void add(BodyComponent& body) { bodies_.push_back(&body); }
    void remove(BodyComponent& body) { std::erase(bodies_, &body); }
    [[nodiscard]] const std::vector<BodyComponent*>& bodies() const { return bodies_; }
    void unlink_all() override;

    /// Called when a collider or a switch changes, but not by a restore.
    std::function<void(const Touches&)> on_change;
    /// What the last call for a collider's shape gave.
    steeple_shape shape_answer{};

private:
    friend class Collider;
    class Switch;

    Switch& switch_of(steeple_name block, Owner& creator);
    /// Follows a change of the switch.
    void settle(const Switch& changed, bool on);
    [[nodiscard]] std::uint64_t hidden_blocks() const;
    [[nodiscard]] bool hides(std::uint64_t block, int column, int row) const override;
    void forget_all();
    void forget_queries();
    void note_change(Box place);
    /// Calls `visit` with the data of each body that is on an entity and enabled.
    template <class Visit>
    void each_body(const Visit& visit);
    void place(Collider& collider, Vec2 position, const steeple_shape& shape);
    void keep_on_surface(Body& body, const Collider& carrier);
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
    void set_shape(const steeple_shape& shape) { place(position(), shape); }
    void move_to(Vec2 position) { obstacles_.place(*this, position, shape()); }
    /// Both at once, so that no body meets the old shape in the new place.
    void place(Vec2 position, const steeple_shape& shape);
    [[nodiscard]] Box bounds() const { return bounds_ ? *bounds_ : measure(); }
    [[nodiscard]] bool overlaps(Box box) const;

    void link() override;
    void on_destroying() override;
    void on_enabled_changed() override;

private:
    friend class Obstacles;
    struct Placement {
        Vec2 position{};
        steeple_shape shape{};
        void list_fields(FieldList& list) const;
    };

    Box measure() const;
    void take(Vec2 position, const steeple_shape& shape);

    Obstacles& obstacles_;
    Placement& state_;
    mutable std::optional<Box> bounds_;
};

} // namespace steeple::host
