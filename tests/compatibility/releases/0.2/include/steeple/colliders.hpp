// What changes the terrain during play: shapes that move, and blocks that switch. steeple/c/colliders.h has the
// contracts.
#pragma once

#include <steeple/body.hpp>
#include <steeple/c/colliders.h>

#include <iterator>

namespace steeple {

/// A convex polygon that bodies meet as they do tiles.
struct Shape {
    /// From 3 to 16, in order, relative to the collider's position.
    std::vector<Vec2> corners = {};
    std::uint32_t traits = trait::solid;
    Colour colour = {128, 128, 128};

    /// With its top-left corner at the collider's position.
    static Shape box(float width, float height, std::uint32_t traits = trait::solid, Colour colour = {128, 128, 128}) {
        return {{{0, 0}, {width, 0}, {width, height}, {0, height}}, traits, colour};
    }
    [[nodiscard]] steeple_shape to_c() const {
        steeple_shape plain{sizeof plain, traits, colour, static_cast<std::uint32_t>(corners.size()), {}};
        std::copy_n(corners.begin(), std::min(corners.size(), std::size(plain.corners)), plain.corners);
        return plain;
    }
};

/// Disable it to switch it off, and destroy it to remove it.
class Collider : public Object {
public:
    static constexpr auto kind = "steeple.collider";
    using Object::Object;

    /// Carries the bodies that stand on it, and pushes those in its way.
    void move_to(Vec2 position) const { ask(c_world()->colliders->move, position); }
    void set_shape(const Shape& shape) const {
        const steeple_shape plain = shape.to_c();
        ask(c_world()->colliders->set_shape, &plain);
    }

    /// In whole pixels: where bodies meet it.
    [[nodiscard]] Vec2 position() const { return ask(c_world()->colliders->info).position; }
    [[nodiscard]] Box bounds() const { return ask(c_world()->colliders->info).bounds; }
    [[nodiscard]] Shape shape() const {
        const steeple_shape& plain = *ask(c_world()->colliders->info).shape;
        return {{plain.corners, plain.corners + plain.corner_count}, plain.traits, plain.colour};
    }
};

class Colliders {
public:
    explicit Colliders(const WorldView& world) : world_{world.c_world()} {}

    /// It ends with `entity`, if one is given.
    Ref<Collider> create(const Shape& shape, Vec2 position, Handle entity = {}) const {
        const steeple_shape plain = shape.to_c();
        return {world_, detail::call(world_, world_->colliders->create, entity, &plain, position)};
    }
    /// Those that are on.
    [[nodiscard]] std::vector<Ref<Collider>> all() const {
        return detail::collect<Collider>(world_,
                                         [&](auto i) { return detail::call(world_, world_->colliders->at, i); });
    }

    /// While a block is off, queries do not see its tiles. Bodies that it closes on go to the nearest free place.
    void switch_block(Name block, bool on) const { detail::call(world_, world_->colliders->switch_block, block, on); }
    [[nodiscard]] bool is_block_on(Name block) const {
        return detail::call(world_, world_->colliders->is_block_on, block.id);
    }
    /// The same for one tile, which is on only while its block is too.
    void switch_tile(std::int32_t column, std::int32_t row, bool on) const {
        detail::call(world_, world_->colliders->switch_tile, column, row, on);
    }
    [[nodiscard]] bool is_tile_on(std::int32_t column, std::int32_t row) const {
        return detail::call(world_, world_->colliders->is_tile_on, column, row);
    }
    /// Puts a body in the nearest place within the level where nothing blocks it, unless it is in one.
    void push_out(Handle body) const { detail::call(world_, world_->colliders->push_out, body); }

private:
    steeple_world* world_;
};

} // namespace steeple
