// What the mods for published maps share. docs/published-maps.md gives their rules.
#pragma once

#include <steeple/mod.hpp>
#include <steeple/overrides.hpp>
#include <steeple/settings.hpp>
#include <steeple/tick_events.hpp>

#include <cmath>
#include <deque>

namespace jump_king {

using namespace steeple;

inline constexpr std::uint32_t square = trait::solid | trait::supports_slopes;

/// A modifier of a tunable, whose amount a rule gives on each tick. Keep it in a State.
struct Dial {
    Handle modifier{};
    float amount = 0;

    static Dial scaling(const WorldView& world, const char* tunable) {
        return {Overrides{world}.modify(tunable, Modify::multiply, 1), 1};
    }
    static Dial adding(const WorldView& world, const char* tunable) {
        return {Overrides{world}.modify(tunable, Modify::add, 0), 0};
    }

    void set(const WorldView& world, float wanted) {
        if (std::exchange(amount, wanted) != wanted) Ref<Modifier> {
                world, modifier
                } -> set_amount(wanted);
    }
    void list_fields(FieldList& list) const {
        list.add("modifier", modifier, incidental);
        list.add("amount", amount, incidental);
    }
};

/// Calls `visit(column, row)` for each tile that a box overlaps.
template <class Visit>
void each_place(Box box, const Visit& visit) {
    for (int row = box.y >> 3; row <= (box.y + box.height - 1) >> 3; ++row)
        for (int column = box.x >> 3; column <= (box.x + box.width - 1) >> 3; ++column) visit(column, row);
}

/// The row of pixels that a grounded body stands on.
inline Box soles_of(const Body& body) {
    const Box box = hitbox(body);
    return {box.x, body.upside_down ? box.y - 1 : box.y + box.height, box.width, 1};
}

/// The sideways move of a body on a belt whose colour gives it `speed`, positive to the right.
inline float carried(const BehaviourContext& context, float move, int speed) {
    if (speed == 0 || Overrides{context.world()}.is_frozen()) return move;
    Body& body = context.body();
    const float total = move + 0.2F * static_cast<float>(speed);
    if (total * body.velocity.x > 0) return total;
    // A body backs out of a wall against its velocity, so it must not be carried into one in any other direction.
    const float x = std::exchange(body.position.x, body.position.x + total);
    const bool is_stopped = context.stops(Axis::x, context.query());
    body.position.x = x;
    return is_stopped ? 0 : total;
}

/// A sand that has rules of its own, and so lacks the trait.
struct Sand {
    float x_scale = 0.25F, rise_scale = 0.5F;
    /// The most that vy may be. Sand that lifts has a negative one, and is entered from below.
    float sink_speed = 0.75F;
    bool is_open_all_round = false;

    [[nodiscard]] bool lifts() const { return sink_speed < 0; }
    /// Whether it keeps out a body that is not in it.
    [[nodiscard]] bool stops(const Body& body, Axis axis) const {
        return !is_open_all_round && (axis == Axis::x || (body.velocity.y < 0) != lifts());
    }
    [[nodiscard]] float y_move(const Body& body, float move, float gravity) const {
        return lifts() ? move - 2 * gravity : body.velocity.y <= 0 ? move * rise_scale : move;
    }
    /// For a body that ends its move in it.
    void hold(const BehaviourContext& context) const {
        Body& body = context.body();
        body.velocity.y = std::min(body.velocity.y, sink_speed);
        body.knocked = false;
        body.in_sand = true;
        body.screen = screen_of(body, context.level().screen_count); // the camera does not follow a body in sand
    }
};

} // namespace jump_king
