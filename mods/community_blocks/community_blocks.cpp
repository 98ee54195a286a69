// The blocks that Jump King's map makers know from JumpKingPlus: low gravity, thin snow, one-way and warp.
#include <steeple/mod.hpp>
#include <steeple/settings.hpp>
#include <steeple/tick_events.hpp>

#include <cmath>

using namespace steeple;

namespace {

class LowGravity : public BlockBehaviour {
public:
    explicit LowGravity(bool is_legacy) : on_ground_{is_legacy ? 1.1F : 0.825F} {}

private:
    const float on_ground_;
    BlockRef block_{*this, "community.low_gravity"};

    bool acts(const BehaviourContext& context) const { return block_.in(context.collisions().start); }
    float gravity(BehaviourContext& context, float pull) override { return acts(context) ? pull * 0.75F : pull; }
    float x_move(BehaviourContext& context, float move) override {
        return acts(context) ? move * (context.body().grounded ? on_ground_ : 1.1F) : move;
    }
    float y_move(BehaviourContext& context, float move) override {
        if (!acts(context)) return move;
        Body& body = context.body();
        if (body.grounded && body.velocity.y * gravity_sign(body) > 0) body.position.y += gravity_sign(body);
        return move * 1.1F;
    }
};

/// Holds the feet as snow does, but lets the smallest jump go.
class ThinSnow : public BlockBehaviour {
    BlockRef block_{*this, "community.thin_snow"};
    Flag has_no_hold_{*this, "community.snow_has_no_hold"};

    float x_move(BehaviourContext& context, float move) override {
        return block_.in(context.last_collisions().pre_resolution) && !context.is_set(has_no_hold_) ? 0 : move;
    }
};

class OneWay : public BlockBehaviour {
    BlockRef top_{*this, "community.one_way_top"};
    BlockRef right_{*this, "community.one_way_right"};
    BlockRef bottom_{*this, "community.one_way_bottom"};
    BlockRef left_{*this, "community.one_way_left"};

    bool stops(BehaviourContext& context, Axis axis, const Collision& collision) override {
        const Touch& start = context.collisions().start;
        if (top_.in(start) || right_.in(start) || bottom_.in(start) || left_.in(start)) return false;
        const float speed = axis == Axis::x ? context.body().velocity.x : context.body().velocity.y;
        if (speed > 0) return (axis == Axis::x ? right_ : top_).in(collision.overlaps);
        return speed < 0 && (axis == Axis::x ? left_ : bottom_).in(collision.overlaps);
    }
};

/// A tile's red and green say which tile of the screen it sends the body to.
class Warp : public BlockBehaviour {
public:
    Warp(bool is_legacy, bool is_silent) : is_legacy_{is_legacy}, is_silent_{is_silent} {}

private:
    const bool is_legacy_, is_silent_;
    BlockRef block_{*this, "community.warp"};
    State<Vec2> touched_from_{*this, "touched_from", {}, incidental};
    Tunable sweep_{*this, "collision.sweep"};
    Flag swept_{*this, "community.swept_warp"};

    /// A swept body can pass right through the tile, and is asked about at each place on its way.
    bool stops(BehaviourContext& context, Axis axis, const Collision& collision) override {
        const Body& body = context.body();
        const bool is_fast = axis == Axis::x ? std::abs(body.velocity.x) > static_cast<float>(body.width)
                                             : std::abs(body.velocity.y) > static_cast<float>(body.height);
        if (sweep_.is_on() && is_fast && block_.in(collision.overlaps) && !block_.in(body.collisions.start)) {
            *touched_from_ = body.position;
            context.set(swept_);
        }
        return false;
    }
    /// The sideways move is the tick's first, so the body is still where it touched the tile.
    float x_move(BehaviourContext& context, float move) override {
        if (block_.in(context.collisions().start)) *touched_from_ = context.body().position;
        return move;
    }
    void after_move(BehaviourContext& context) override {
        const bool was_passed = context.is_set(swept_) && !block_.in(context.query().overlaps);
        if (!block_.in(context.collisions().start) && !was_passed) return;
        Body& body = context.body();
        const int x = to_pixel(touched_from_->x);
        const int y = to_pixel(touched_from_->y);
        for (int row = y >> 3; row <= (y + body.height - 1) >> 3; ++row) {
            for (int column = x >> 3; column <= (x + body.width - 1) >> 3; ++column) {
                const Tile tile = world().terrain().tile(column, row);
                if (tile.block == nullptr || std::string_view{tile.block} != "community.warp") continue;
                return send(body, tile.colour);
            }
        }
    }
    void send(Body& body, Colour colour) const {
        int x = tile_size * colour.red, y = tile_size * colour.green - screen_height * body.screen;
        if (is_legacy_) { // it counts in the picture's grid of 13 x 13 screens
            constexpr int grid = 13;
            const bool goes_right = body.velocity.x > 0 || body.last_velocity.x > 0;
            if (!goes_right && body.velocity.x == 0 && body.last_velocity.x == 0) return;
            x += screen_width * ((body.screen - 1) / grid) + (goes_right ? 8 : -16);
            y = tile_size * colour.green - screen_height * (body.screen % grid) - 16;
        }
        body.position = {static_cast<float>(x), static_cast<float>(y)};
        if (!is_silent_) world().events().cue("teleport", entity(), body.position);
    }
};

class CommunityBlocks : public Mod {
    void setup() override {
        const Terrain terrain = world().terrain();
        terrain.define_block({"community.low_gravity", {128, 255, 255}});
        terrain.define_block({"community.thin_snow", {255, 255, 128}, trait::solid | trait::supports_slopes});
        terrain.define_block({"community.one_way_top", {65, 65, 65}});
        terrain.define_block({"community.one_way_right", {66, 65, 65}});
        terrain.define_block({"community.one_way_bottom", {67, 65, 65}});
        terrain.define_block({"community.one_way_left", {68, 65, 65}});
        terrain.define_block({"community.warp", {0, 0, 75}, 0, Colour{60, 45, 75}});
        listen(event::level_start);
    }

    /// A level pays only for the blocks that it has.
    void on_event(const Event& /*level_start*/) override {
        const Terrain terrain = world().terrain();
        const auto says = [&](const char* key) { return LevelData{world()}[key].boolean_or(false); };
        if (is_in_level(low_gravity_))
            terrain.add_behaviour<LowGravity>("community.low_gravity", says("legacy_low_gravity"));
        if (is_in_level(thin_snow_)) terrain.add_behaviour<ThinSnow>("community.thin_snow");
        if (is_in_level(top_) || is_in_level(right_) || is_in_level(bottom_) || is_in_level(left_))
            terrain.add_behaviour<OneWay>("community.one_way");
        if (is_in_level(warp_)) terrain.add_behaviour<Warp>("community.warp", says("legacy_warp"), says("silent_warp"));
    }

    BlockRef low_gravity_{*this, "community.low_gravity"};
    BlockRef thin_snow_{*this, "community.thin_snow"};
    BlockRef top_{*this, "community.one_way_top"};
    BlockRef right_{*this, "community.one_way_right"};
    BlockRef bottom_{*this, "community.one_way_bottom"};
    BlockRef left_{*this, "community.one_way_left"};
    BlockRef warp_{*this, "community.warp"};
};

} // namespace

STEEPLE_MOD(CommunityBlocks, .id = "community_blocks", .version = "1.0.0",
            .description = "Low gravity, thin snow, one-way and warp blocks.", .category = ModCategory::blocks)
