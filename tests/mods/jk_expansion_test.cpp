#include "block_room.hpp"
#include "support/one_of.hpp"

#include <steeple/steeple.hpp>

#include <catch2/catch.hpp>
#include <fmt/format.h>

namespace steeple::test::jk_expansion_test {

namespace {

constexpr float pull = 153.0F / 595, full_jump = -8.742858F;

auto about(float value) { return Approx(value).margin(0.002); }

} // namespace

TEST_CASE_METHOD(BlockRoom, "each zone scales the moves, gravity and the charge as its table says") {
    struct Zone {
        Colour colour;
        float x, y, gravity;
        int full_charge;
    };
    const Zone zone = ONE_OF(Zone{{128, 0, 0}, 0.9F, 1, 1.5F, 36}, Zone{{255, 194, 194}, 1, 1, 1.15F, 29},
                             Zone{{33, 255, 255}, 1, 1, -1, 36}, Zone{{129, 255, 255}, 1.2F, 1.1F, 0.5F, 36},
                             Zone{{0, 172, 172}, 0.25F, 0.25F, 0.25F, 144}, Zone{{180, 255, 0}, 2, 2, 2, 18},
                             Zone{{64, 255, 255}, 1, 0.4F, 1, 36}, Zone{{50, 48, 0}, 1, 1, 1, 13});
    CAPTURE(int{zone.colour.red}, int{zone.colour.green});
    fill(air, zone.colour);
    throw_from({100, 100}, {2, 2});
    const float speed = play("1").velocity.y;
    const Vec2 moved = step();
    CHECK(moved.x == about(2 * zone.x));
    CHECK(moved.y == about(speed * zone.y));
    CHECK(play("").velocity.y - speed == about(pull * zone.gravity));

    play("@23100,30200\n3");
    int ticks = 0;
    for (; made->player()->progress().jumps == 0 && ticks < 200; ++ticks) play("1,J");
    CHECK(std::abs(ticks - zone.full_charge) <= (zone.full_charge == 144 ? 1 : 0));
}

TEST_CASE_METHOD(BlockRoom, "super charge and reversed charge change a jump's power") {
    const auto [colour, inputs, power] =
        ONE_OF(std::tuple{Colour{50, 48, 2}, "2\n35,J\n1", 1.0F}, std::tuple{Colour{50, 48, 0}, "2\n13,J", 0.36F},
               std::tuple{Colour{33, 33, 33}, "2\n8,J\n1", 29.0F / 36});
    fill(air, colour);
    CHECK(play(inputs).velocity.y == about(full_jump * power));
}

TEST_CASE_METHOD(BlockRoom, "rain gravity caps a rise by the ticks charged") {
    const auto [ticks, cap] = ONE_OF(std::pair{4, 1.45F}, std::pair{17, 4.698F}, std::pair{21, 5.655F},
                                     std::pair{25, 6.715F}, std::pair{29, 7.435F});
    fill(air, Colour{255, 194, 194});
    const float launched = play(fmt::format("2\n{},J\n1,{}", ticks - 1, ticks == 29 ? "J" : "")).velocity.y;
    CHECK(step().y == about(std::max(launched, -cap)));
}

TEST_CASE_METHOD(BlockRoom, "a multi warp leads out of either edge to the screen of its colour") {
    const bool left = ONE_OF(true, false);
    fill({left ? 0 : 464, 288, 16, 40}, Colour{2, 0, 250});
    play(left ? "@0,30200" : "@46200,30200");
    for (int i = 0; i < 20 && play("").screen == 0; ++i) play(left ? "1,L" : "1,R");
    CHECK(play("").screen == 1);
    CHECK(play("").position.x == about(left ? 470.8F : -8.8F));
    CHECK(play("").position.y == -58);
}

TEST_CASE_METHOD(BlockRoom, "standing in a double jump arms one, and standing elsewhere disarms it") {
    fill({224, 320, 32, 8}, Colour{233, 233, 235});
    const float launched = play("2\n17,J\n1").velocity.y;
    CHECK(play("1\n5,R,J").velocity.x == 0);
    CHECK(play("14\n1,R,J").velocity == Vec2{3.5F, launched});
    CHECK(play("20\n1,L,J").velocity.x == 3.5F);
    CHECK(play("@23100,30200\n2\n60,L\n17,J\n20\n1,R,J").velocity.x == 0);
}

TEST_CASE_METHOD(BlockRoom, "a wall jump holds the player, who can jump from it") {
    fill({296, 160, 8, 120}, Colour{16, 16, 16});
    const Body clinging = play("2\n24,R,J\n30");
    CHECK((clinging.grounded && clinging.on_snow && !clinging.knocked && clinging.velocity == Vec2{}));
    CHECK(clinging.position.y < 280);
    CHECK(play("30,R").position == clinging.position);
    CHECK(play("20,L,J\n10").position.x < clinging.position.x - 20);
}

TEST_CASE_METHOD(BlockRoom, "a conveyor carries by its red, and not into a wall") {
    const std::uint8_t blue = ONE_OF(30, 31);
    fill(floor, Colour{7, 30, blue}).fill({160, 280, 8, 48}, paint::solid).fill({320, 280, 8, 48}, paint::solid);
    play("2");
    CHECK(step().x == about(blue == 31 ? 1.4F : -1.4F));
    CHECK(play("200").position.x == Approx(blue == 31 ? 302 : 168).margin(1.5));
}

TEST_CASE_METHOD(BlockRoom, "the ices have their own friction, and some forbid walking") {
    const auto [colour, friction, walks] =
        ONE_OF(std::tuple{Colour{0, 193, 255}, 0.0F, true}, std::tuple{Colour{0, 192, 255}, 0.1F / 3, true},
               std::tuple{Colour{0, 255, 200}, 0.1F, true}, std::tuple{Colour{65, 130, 255}, 0.1F, true},
               std::tuple{Colour{128, 128, 0}, 0.1F, false}, std::tuple{Colour{144, 144, 0}, 0.1F, false});
    fill(floor, colour);
    CHECK((play("10,R").position.x > 231) == walks);
    play("").velocity.x = 3;
    CHECK(play("10").velocity.x == about(3 - 10 * friction));
    CHECK(play("").position.y == 302);
}

TEST_CASE_METHOD(BlockRoom, "a small jump on heavy ice is a dud") {
    fill(floor, Colour{0, 255, 200});
    CHECK(play("2\n6,J\n2").grounded);
    CHECK_FALSE(play("7,J\n2").grounded);
}

TEST_CASE_METHOD(BlockRoom, "one-way ice lets a rising body through") {
    fill({200, 264, 80, 8}, Colour{65, 130, 255});
    CHECK(play("2\n30,J\n90").position.y == 238);
}

TEST_CASE_METHOD(BlockRoom, "cursed ice turns a jump round") {
    fill(floor, Colour{144, 144, 0});
    const Body body = play("2\n10,R,J\n1");
    CHECK((body.position.x == 226 && body.velocity.x == -3.5F));
}

TEST_CASE_METHOD(BlockRoom, "revoked walking holds the player still, who can still jump") {
    fill(air, Colour{234, 234, 240});
    CHECK(play("20,R").position.x == 231);
    CHECK(play("10,R,J\n30").position.x > 240);
}

TEST_CASE_METHOD(BlockRoom, "each sand is entered from its own sides, and has its own pace") {
    struct Kind {
        Colour colour;
        bool from_above, from_below, from_beside;
        Vec2 pace;
    };
    const Kind sand = ONE_OF(Kind{{255, 109, 0}, true, true, true, {0.375F, 0.75F}},
                             Kind{{255, 108, 0}, true, false, false, {1.5F, 1}},
                             Kind{{255, 111, 0}, false, true, false, {0.5F, -0.75F - 2 * pull}});
    fill({200, 120, 80, 120}, sand.colour);
    const auto enters = [&](Vec2 from, Vec2 velocity) {
        throw_from(from, velocity);
        return play("3").in_sand;
    };
    CHECK(enters({230, 92}, {0, 3}) == sand.from_above);
    CHECK(enters({230, 243}, {0, -4}) == sand.from_below);
    CHECK(enters({179, 170}, {3, 0}) == sand.from_beside);
    throw_from({230, 170}, {2, 3});
    play("2,R");
    const Vec2 moved = step("R");
    CHECK(moved.x == about(sand.pace.x));
    CHECK(moved.y == about(sand.pace.y));
}

TEST_CASE_METHOD(BlockRoom, "a jump can be charged in mid-air in infinity jump, where a fall is never a splat") {
    fill(air, Colour{64, 255, 255});
    throw_from({100, 20}, {0, 9.5F});
    CHECK(play("10").velocity.y < 10);
    CHECK(play("19,J\n1").velocity.y == about(full_jump * 20 / 36));
}

TEST_CASE_METHOD(BlockRoom, "a reflector speeds up the bounce by its red") {
    fill({280, 0, 8, 328}, Colour{202, 0, 192});
    throw_from({260, 100}, {3, 0});
    CHECK(play("2").velocity.x == about(-1.5F * 3));
}

TEST_CASE_METHOD(BlockRoom, "a trampoline gives back four fifths of a fall, until that is slow") {
    fill(floor, Colour{193, 0, 193});
    throw_from({100, 293}, {0, 5});
    CHECK(play("1\n1,J").velocity.y == about(-0.8F * (5 + pull)));
    CHECK(made->player()->get<PoseComponent>()->data().pose != STEEPLE_POSE_CHARGE);
    CHECK(play("300").position.y == 302);
}

TEST_CASE_METHOD(BlockRoom, "a colour of a mod that is missing names the mod") {
    tile(0, 0, {180, 255, 0}).tile(8, 0, {20, 124, 238}).tile(16, 0, {181, 255, 0}).tile(24, 0, {255, 69, 69});
    const std::vector<std::string> without = world().take_reports();
    REQUIRE(without.size() == 4);
    CHECK_THAT(without[0],
               Catch::Contains("180,255,0, which is read as wind") && Catch::Contains("enable jk_expansion_blocks"));
    CHECK_THAT(without[1], Catch::Contains("Switch Blocks") && Catch::Contains("enable jk_switch_blocks"));
    CHECK_THAT(without[3], Catch::Contains("Trap Sand"));
    CHECK(start().take_reports().size() == 2);
    CHECK_FALSE(has(made->terrain().level().screens[0], trait::windy));
}

} // namespace steeple::test::jk_expansion_test
