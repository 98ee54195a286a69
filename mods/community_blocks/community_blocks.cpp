// The blocks that Jump King's map makers know from JumpKingPlus: low gravity, thin snow, one-way and warp.
#include <steeple/mod.hpp>
#include <steeple/tick_events.hpp>

#include <cmath>

using namespace steeple;

namespace {

class LowGravity : public BlockBehaviour {
    BlockRef block_{*this, "community.low_gravity"};

    bool acts(const BehaviourContext& context) const { return block_.in(context.collisions().start); }
    float gravity(BehaviourContext& context, float pull) override { return acts(context) ? pull * 0.75F : pull; }
    float x_move(BehaviourContext& context, float move) override {
        return acts(context) ? move * (context.body().grounded ? 0.825F : 1.1F) : move;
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

    float x_move(BehaviourContext& context, float move) override {
        return block_.in(context.last_collisions().pre_resolution) ? 0 : move;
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
                body.position = {static_cast<float>(tile_size * tile.colour.red),
                                 static_cast<float>(tile_size * tile.colour.green - screen_height * body.screen)};
                return;
            }
        }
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
        if (is_in_level(low_gravity_)) terrain.add_behaviour<LowGravity>("community.low_gravity");
        if (is_in_level(thin_snow_)) terrain.add_behaviour<ThinSnow>("community.thin_snow");
        if (is_in_level(top_) || is_in_level(right_) || is_in_level(bottom_) || is_in_level(left_))
            terrain.add_behaviour<OneWay>("community.one_way");
        if (is_in_level(warp_)) terrain.add_behaviour<Warp>("community.warp");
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
