#include "support/room.hpp"

#include <catch2/catch.hpp>

namespace steeple::test::blocks_test {
using Catch::Contains;

namespace {

constexpr Colour purple{90, 0, 90};

template <int rank>
struct Arithmetic : BlockBehaviour {
    static constexpr std::int32_t priority = rank;
    float x_move(BehaviourContext& /*context*/, float move) override { return rank < 0 ? move + 1 : move * 10; }
};

/// Can be passed from below.
class Shelf : public BlockBehaviour {
    BlockRef shelf_{*this, "test.shelf"};
    bool stops(BehaviourContext& context, Axis axis, const Collision& collision) override {
        return axis == Axis::y && context.body().velocity.y > 0 && shelf_.in(collision.held) &&
               !shelf_.in(context.collisions().start);
    }
};

} // namespace

TEST_CASE("block behaviours run lowest priority first") {
    World world = Room{}.world();
    world.terrain().add_behaviour<Arithmetic<5>>("test.times_ten");
    world.terrain().add_behaviour<Arithmetic<-5>>("test.plus_one");
    const Body& body = launch(world, {100, 100}, {2, 0});
    world.tick();
    CHECK(body.position.x == 130);
    CHECK(body.velocity.x == 2);
}

TEST_CASE("a block's own stop test makes a floor for every body") {
    World world = Room{}.fill({0, 240, 480, 8}, purple).world();
    world.terrain().define_block({"test.shelf", purple});
    world.terrain().add_behaviour<Shelf>("test.shelf");
    const auto crate = world.entities().spawn();
    crate->add<BodyComp>();
    hold(world, {.jump = true}, 36);
    hold(world, {}, 80);
    CHECK(world.player()->position().y == 214);
    CHECK(world.player()->body().grounded);
    CHECK(crate->position().y == 214);
}

TEST_CASE("a block behaviour that gives NaN is the one blamed") {
    struct Broken : BlockBehaviour {
        float gravity(BehaviourContext& /*context*/, float /*gravity*/) override { return NAN; }
    };
    World world = Room{}.world();
    world.terrain().add_behaviour<Broken>("test.broken");
    CHECK_THROWS_WITH(world.tick(), Contains("'test.broken'") && Contains("not finite"));
}

TEST_CASE("the narrowest claim on a colour wins, and a tie is reported") {
    World world = Room{}.tile(0, 0, purple).tile(8, 0, {91, 0, 90}).world();
    world.terrain().define_block({"test.range", {80, 0, 90}, 0, Colour{99, 0, 90}});
    world.terrain().define_block({"test.first", purple});
    world.terrain().define_block({"test.second", purple});
    CHECK(world.terrain().tile(0, 0).block == std::string{"test.first"});
    CHECK(world.terrain().tile(1, 0).block == std::string{"test.range"});
    CHECK(world.terrain().tile(1, 0).colour.red == 91);
    CHECK(world.terrain().tile(2, 0).block == nullptr);
    CHECK_THAT(world.take_reports().at(0), Contains("90,0,90") && Contains("test.first") && Contains("test.second"));
}

TEST_CASE("a bad block is refused with the cure") {
    World world = Room{}.world();
    CHECK_THROWS_WITH(world.terrain().define_block({"goo", purple}), Contains("'program.goo'"));
    CHECK_THROWS_WITH(world.terrain().define_block({"steeple.ice", purple}), Contains("already defined"));
    CHECK_THROWS_WITH(world.terrain().define_block({"test.goo", purple, 0, Colour{1, 1, 1}}), Contains("Swap"));
    world.tick();
    CHECK_THROWS_WITH(world.terrain().define_block({"test.goo", purple}), Contains("before the first tick"));
}

TEST_CASE("a level may use 64 different blocks") {
    Room room;
    for (int i = 0; i < 64; ++i) room.tile(8 * (i % 60), 8 * (i / 60), {static_cast<std::uint8_t>(i), 9, 9});
    World world = room.world();
    const auto define = [&](int i) {
        world.terrain().define_block({"test." + std::to_string(i), {static_cast<std::uint8_t>(i), 9, 9}});
    };
    for (int i = 0; i < 63; ++i) define(i);
    CHECK_NOTHROW(world.terrain().level());
    define(63);
    CHECK_THROWS_WITH(world.tick(), Contains("65 different blocks"));
}

} // namespace steeple::test::blocks_test
