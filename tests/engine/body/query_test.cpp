// The ready answers and the cache must never change what a query says.
#include "support/one_of.hpp"
#include "support/room.hpp"

#include <catch2/catch.hpp>

#include <random>

#include <steeple/colliders.hpp>

namespace steeple::test::query_test {
namespace {

auto members(const Collision& it) {
    return std::tuple{it.held.blocks, it.overlaps.blocks, it.on_screen.blocks, it.held.traits,  it.overlaps.traits,
                      it.blocked,     it.sloped,          int{it.normal_x},    int{it.normal_y}};
}

/// The traits of the tiles under a box, on some screens.
std::uint32_t traits_under(const Terrain& terrain, Box box, int lowest_screen, int highest_screen) {
    std::uint32_t traits = 0;
    for (int row = box.y >> 3; row <= (box.y + box.height - 1) >> 3; ++row)
        for (int column = box.x >> 3; column <= (box.x + box.width - 1) >> 3; ++column)
            if (const int screen = screen_at(row * tile_size, 3); screen >= lowest_screen && screen <= highest_screen)
                traits |= terrain.tile(column, row).traits;
    return traits;
}

struct Drag : BlockBehaviour {
    static constexpr auto only_while = &Body::knocked;
    float x_move(BehaviourContext& /*context*/, float move) override { return move / 4; }
};

} // namespace

TEST_CASE("a body's queries agree with fresh ones and with the tiles, however it moves, grows or changes screen") {
    std::mt19937 random{7};
    const auto below = [&](int bound) { return static_cast<int>(random() % bound); };
    const bool has_colliders = ONE_OF(false, true);
    Room room{3};
    for (int i = 0; i < 400; ++i)
        room.tile(8 * below(60), 8 * below(135) - 720,
                  std::array{paint::solid, paint::solid, paint::solid, paint::ice, paint::water}[below(5)]);
    World world = room.world();
    for (int i = 0; has_colliders && i < 100; ++i)
        Colliders{world}.create(Shape::box(5, 3),
                                {static_cast<float>(below(480)), static_cast<float>(below(1080) - 720)});
    int blocked = 0;
    player_body(world)->replace("cache_collision_state", "test.wander", [&](BehaviourContext& context) {
        Body& body = context.body();
        for (int i = 0; i < 3000; ++i) {
            switch (below(10)) {
            case 0: body.position = {static_cast<float>(below(520) - 30), static_cast<float>(below(1140) - 760)}; break;
            case 1: body.screen = below(3); break;
            case 2: (below(2) == 0 ? body.width : body.height) = 1 + below(40); break;
            case 3: break;
            default: (below(2) == 0 ? body.position.x : body.position.y) += static_cast<float>(below(9) - 4) / 2;
            }
            const Terrain terrain = context.world().terrain();
            const Collision answer = context.query();
            REQUIRE(members(answer) == members(terrain.query(hitbox(body), body.screen)));
            if (answer.collider.id != 0) continue;
            REQUIRE(answer.on_screen.traits == traits_under(terrain, hitbox(body), body.screen, body.screen));
            REQUIRE(answer.overlaps.traits == traits_under(terrain, hitbox(body), body.screen - 1, body.screen + 1));
            blocked += answer.blocked ? 1 : 0;
        }
        return Flow::stop;
    });
    world.tick();
    CHECK(blocked > 300);
}

TEST_CASE("a block behaviour's maps wait for the flag that it names") {
    World world = Room{}.world();
    world.terrain().add_behaviour<Drag>("test.drag");
    Body& body = launch(world, {100, 100}, {4, 0});
    world.tick();
    CHECK(body.position.x == 104);
    body.knocked = true;
    world.tick();
    CHECK(body.position.x == 105);
}

TEST_CASE("the player starts with the level's velocity and footing") {
    Room room;
    CHECK(room.world().player()->body().velocity == Vec2{0, 0.26F});
    room.level.start_velocity = {2, -3};
    room.level.start_grounded = false;
    const World world = room.world();
    CHECK(world.player()->body().velocity == Vec2{2, -3});
    CHECK_FALSE(world.player()->body().grounded);
}

} // namespace steeple::test::query_test
