// The blocks of Expansion Blocks, and what each does to a body's moves.
#pragma once

#include "shared.hpp"

namespace jump_king {

/// In the order of `expansion_blocks`.
enum class Kind : std::uint8_t {
    multi_warp,
    double_jump,
    wall_jump,
    high_gravity,
    rain_gravity,
    conveyor_left,
    conveyor_right,
    reversed_gravity,
    super_charge,
    super_low_gravity,
    deep_water,
    zero_friction,
    heavy_ice,
    one_way_ice,
    cursed_ice,
    side_sand,
    up_sand,
    quicksand,
    infinity_jump,
    reversed_charge,
    reflector,
    trampoline,
    revoke_walking,
    slippery_ice,
    restrained_ice,
    accelerate,
};

inline const std::vector<Block>& expansion_blocks() {
    constexpr std::uint32_t ice = square | trait::slippery;
    static const std::vector<Block> blocks{
        {"jk_expansion.multi_warp", {1, 0, 250}, 0, Colour{255, 2, 250}},
        {"jk_expansion.double_jump", {233, 233, 235}},
        {"jk_expansion.wall_jump", {16, 16, 16}},
        {"jk_expansion.high_gravity", {128, 0, 0}},
        {"jk_expansion.rain_gravity", {255, 194, 194}},
        {"jk_expansion.conveyor_left", {1, 30, 30}, square, Colour{30, 30, 30}},
        {"jk_expansion.conveyor_right", {1, 30, 31}, square, Colour{30, 30, 31}},
        {"jk_expansion.reversed_gravity", {33, 255, 255}},
        {"jk_expansion.super_charge", {50, 48, 0}, 0, Colour{50, 48, 255}},
        {"jk_expansion.super_low_gravity", {129, 255, 255}},
        {"jk_expansion.deep_water", {0, 172, 172}, trait::liquid},
        {"jk_expansion.zero_friction", {0, 193, 255}, ice},
        {"jk_expansion.heavy_ice", {0, 255, 200}, ice},
        {"jk_expansion.one_way_ice", {65, 130, 255}, trait::slippery},
        {"jk_expansion.cursed_ice", {144, 144, 0}, ice},
        {"jk_expansion.side_sand", {255, 109, 0}},
        {"jk_expansion.up_sand", {255, 111, 0}},
        {"jk_expansion.quicksand", {255, 108, 0}},
        {"jk_expansion.infinity_jump", {64, 255, 255}},
        {"jk_expansion.reversed_charge", {33, 33, 33}},
        {"jk_expansion.reflector", {182, 0, 192}, square, Colour{252, 0, 192}},
        {"jk_expansion.trampoline", {193, 0, 193}, square},
        {"jk_expansion.revoke_walking", {234, 234, 240}},
        {"jk_expansion.slippery_ice", {0, 192, 255}, ice},
        {"jk_expansion.restrained_ice", {128, 128, 0}, ice},
        {"jk_expansion.accelerate", {180, 255, 0}},
        // Speed zones whose rules are not known. They are claimed so that they are not wind.
        {"jk_expansion.unplayed_181", {181, 255, 0}},
        {"jk_expansion.unplayed_183", {183, 255, 0}},
        {"jk_expansion.unplayed_185", {185, 255, 0}},
    };
    return blocks;
}

/// A member that tells which of the blocks a touch holds.
class Kinds {
public:
    explicit Kinds(Stateful& owner) {
        for (const Block& block : expansion_blocks()) blocks_.emplace_back(owner, block.id.c_str());
    }
    [[nodiscard]] bool operator()(Kind kind, const Touch& touch) const {
        return blocks_[static_cast<std::size_t>(kind)].in(touch);
    }
    [[nodiscard]] bool are_in_level() const { return std::any_of(blocks_.begin(), blocks_.end(), is_in_level); }

private:
    std::deque<BlockRef> blocks_;
};

/// That of the first tile of a kind that a box overlaps.
inline std::optional<Colour> colour_in(const WorldView& world, Box box, Kind kind) {
    std::optional<Colour> found;
    each_place(box, [&](int column, int row) {
        const Tile tile = world.terrain().tile(column, row);
        if (!found && tile.block != nullptr && expansion_blocks()[static_cast<std::size_t>(kind)].id == tile.block)
            found = tile.colour;
    });
    return found;
}

/// With a pixel more all round, and what the body has just moved.
inline Box reach_of(const Body& body) {
    const Box box = hitbox(body);
    const int more =
        1 + std::min(to_pixel(std::max(std::abs(body.last_velocity.x), std::abs(body.last_velocity.y))), 16);
    return {box.x - more, box.y - more, box.width + 2 * more, box.height + 2 * more};
}

/// It comes after the stock blocks. A move goes by what the last tick touched, or by where this one started.
class Moves : public BlockBehaviour {
public:
    static constexpr std::int32_t priority = 10;

    float x_move(BehaviourContext& context, float move) override {
        const Touch &start = context.collisions().start, &last = context.last_collisions().pre_resolution;
        move *= speed(context);
        if (is_(Kind::high_gravity, last)) move *= 0.9F;
        if (is_(Kind::super_low_gravity, start)) move *= 1.2F;
        if (const auto sand = sand_in(start)) move *= sand->x_scale;
        if (!context.body().grounded) return move;
        const auto belt = [&](Kind kind) {
            return is_(kind, last) ? colour_in(world(), soles_of(context.body()), kind).value_or(Colour{}).red : 0;
        };
        return carried(context, move, belt(Kind::conveyor_right) - belt(Kind::conveyor_left));
    }

    float y_move(BehaviourContext& context, float move) override {
        const Touch& start = context.collisions().start;
        Body& body = context.body();
        move *= speed(context);
        if (is_(Kind::super_low_gravity, start)) {
            if (body.grounded && body.velocity.y > 0) body.position.y += 1;
            move *= 1.1F;
        }
        if (const auto sand = sand_in(start)) move = sand->y_move(body, move, *gravity_);
        if (move > 0 && is_(Kind::infinity_jump, context.last_collisions().pre_resolution)) move *= 0.4F;
        return is_(Kind::wall_jump, start) ? std::min(move, 0.0F) : move;
    }

    float gravity(BehaviourContext& context, float pull) override {
        const Touch &start = context.collisions().start, &last = context.last_collisions().pre_resolution;
        const Body& body = context.body();
        pull *= speed(context);
        if (is_(Kind::high_gravity, last)) pull *= 1.5F;
        if (is_(Kind::rain_gravity, start)) pull *= 1.15F;
        if (is_(Kind::super_low_gravity, start)) pull *= 0.5F;
        if (is_(Kind::reversed_gravity, start) && !body.grounded && std::abs(body.velocity.x) > 0.1F) pull = -pull;
        return is_(Kind::infinity_jump, last) && body.velocity.y > 9 ? 0 : pull;
    }

    bool stops(BehaviourContext& context, Axis axis, const Collision& collision) override {
        Body& body = context.body();
        const Touch& start = context.collisions().start;
        const auto enters = [&](Kind kind) { return is_(kind, collision.overlaps) && !is_(kind, start); };
        if (const auto sand = sand_in(collision.overlaps); sand && !sand_in(start) && sand->stops(body, axis))
            return true;
        if (axis == Axis::y && body.velocity.y > 0 && enters(Kind::one_way_ice)) return true;
        if (enters(Kind::wall_jump)) context.set(axis == Axis::x ? met_wall_sideways_ : met_wall_);
        return false;
    }

    void after_move(BehaviourContext& context) override {
        Body& body = context.body();
        const Touch &touched = context.collisions().pre_resolution, now = context.query().overlaps;
        if (const auto sand = sand_in(now)) sand->hold(context);
        if (is_(Kind::infinity_jump, touched)) body.knocked = false;
        if (is_(Kind::wall_jump, now)) cling(context);
        if (is_(Kind::reflector, touched) && !body.grounded)
            if (const auto colour = colour_in(world(), reach_of(body), Kind::reflector)) {
                constexpr float fastest = 1000;
                body.velocity.x =
                    std::clamp(body.velocity.x * (1 + 0.1F * static_cast<float>(colour->red - 182)), -fastest, fastest);
            }
        if (is_(Kind::multi_warp, touched) && is_(Kind::multi_warp, context.last_collisions().pre_resolution))
            warp(context);
    }

private:
    /// Scales both moves and gravity. Deep water is water as well, which halves them once more.
    [[nodiscard]] float speed(const BehaviourContext& context) const {
        return (is_(Kind::deep_water, context.collisions().start) ? 0.5F : 1) *
               (is_(Kind::accelerate, context.last_collisions().pre_resolution) ? 2.0F : 1);
    }
    [[nodiscard]] std::optional<Sand> sand_in(const Touch& touch) const {
        if (is_(Kind::side_sand, touch)) return Sand{.is_open_all_round = true};
        if (is_(Kind::up_sand, touch)) return Sand{.sink_speed = -0.75F};
        if (is_(Kind::quicksand, touch)) return Sand{1, 0.75F, 1};
        return {};
    }
    /// The speed is taken only now, since a body backs out of a wall by its velocity.
    void cling(BehaviourContext& context) const {
        Body& body = context.body();
        if (context.is_set(met_wall_sideways_)) body.velocity.x = 0;
        body.velocity.y = body.velocity.x == 0 || context.is_set(met_wall_) ? 0 : std::min(body.velocity.y, 0.0F);
        body.grounded = body.on_snow = true;
        body.knocked = false;
    }
    void warp(BehaviourContext& context) const {
        Body& body = context.body();
        const int centre = hitbox(body).x + body.width / 2;
        if (centre > 0 && centre < screen_width) return;
        const auto colour = colour_in(world(), hitbox(body), Kind::multi_warp);
        const int target = colour ? colour->red + 255 * colour->green - 1 : -1;
        if (target < 0 || target >= context.level().screen_count) return;
        const int from = screen_of(body, context.level().screen_count);
        body.position = {body.position.x + (centre <= 0 ? 479.8F : -479.8F),
                         std::trunc(body.position.y) - static_cast<float>((target - from) * screen_height)};
        body.screen = target;
        world().events().emit(event::teleport, context.entity(), target);
    }

    Kinds is_{*this};
    Tunable gravity_{*this, "gravity"};
    Flag met_wall_sideways_{*this, "jk_expansion.met_wall_sideways"};
    Flag met_wall_{*this, "jk_expansion.met_wall"};
};

} // namespace jump_king
