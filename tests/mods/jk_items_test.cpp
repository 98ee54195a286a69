#include "block_room.hpp"
#include "support/one_of.hpp"

#include <steeple/items.hpp>
#include <steeple/steeple.hpp>

#include <catch2/catch.hpp>
#include <fmt/format.h>

namespace steeple::test::jk_items_test {

TEST_CASE_METHOD(BlockRoom, "an item is taken once, and that is saved and rewound") {
    level.mod_data["jk_items"] =
        R"([{"item": "Silver", "screen": 1, "at": [280, 328]}, {"item": "Silver", "screen": 1, "at": [300, 328]}])";
    const Snapshot before = start().snapshot();
    play("60,R\n60,L");
    CHECK(Items{*made}.count("Silver") == 2);
    const SavedState saved = made->save_state();
    made->restore(before);
    CHECK(Items{*made}.count("Silver") == 0);
    CHECK(start().load_state(saved).empty());
    play("60,R");
    CHECK(Items{*made}.count("Silver") == 2);
}

TEST_CASE_METHOD(BlockRoom, "the boots, once found and put on, forbid walking and land heavily") {
    level.mod_data["jk_items"] = R"([{"item": "GiantBoots", "screen": 1, "at": [280, 328]}])";
    const float x = play("1,B\n30,R\n1").position.x;
    CHECK(x > 270);
    CHECK(play("1,B\n30,R").position.x == x);
    throw_from({100, 300}, {0, 4});
    const Body landed = play("1");
    REQUIRE(landed.grounded);
    CHECK(play("2").last_velocity == landed.last_velocity);
    CHECK(play("1").last_velocity != landed.last_velocity);
    CHECK(play("1,B\n10,R").position.x > 100);
}

TEST_CASE_METHOD(BlockRoom, "with the ring every floor is ice, and no snow holds") {
    level.tunables["jk_items.owns_boots_and_ring"] = 1;
    fill(floor, ONE_OF(paint::solid, paint::snow, Colour{255, 255, 128}));
    const Body body = play("1,S\n30,R\n2");
    CHECK((body.on_ice && body.position.x > 250 && body.velocity.x > 1));
    CHECK(play("1,S\n2").velocity.x == 0);
}

TEST_CASE_METHOD(BlockRoom, "a map's tags choose the older warp and low gravity, and silence warps") {
    const bool is_tagged = ONE_OF(false, true);
    if (is_tagged)
        level.mod_data["community_blocks"] =
            R"({"legacy_warp": true, "legacy_low_gravity": true, "silent_warp": true})";
    fill({200, 288, 64, 40}, Colour{128, 255, 255}).tile(400, 312, {10, 20, 75});
    play("2,R");
    CHECK(step("R").x == Approx(is_tagged ? 1.65 : 1.2375));
    throw_from({395, 300}, {-1, 0});
    CHECK(play("1").position == (is_tagged ? Vec2{64, 144} : Vec2{80, 160}));
    CHECK(std::ranges::any_of(made->cues(), [](const Cue& cue) { return cue.name.id == Name{"teleport"}.id; }) !=
          is_tagged);
    throw_from({395, 300}, {0, 0});
    CHECK((play("1").position.x == 395) == is_tagged);
}

} // namespace steeple::test::jk_items_test
