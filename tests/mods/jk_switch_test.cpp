#include "block_room.hpp"
#include "level_tools/world_blocks.hpp"
#include "published/published.hpp"
#include "support/one_of.hpp"

#include <steeple/colliders.hpp>
#include <steeple/solver.hpp>
#include <steeple/steeple.hpp>
#include <steeple/verify.hpp>

#include <catch2/catch.hpp>
#include <fmt/format.h>

#include <random>

namespace steeple::test::jk_switch_test {

namespace {

constexpr Colour on_colour(int k) { return {238, 124, static_cast<std::uint8_t>(k)}; }
constexpr Colour off_colour(int k) { return {static_cast<std::uint8_t>(k), 124, 238}; }
constexpr Colour trigger(int green) { return {238, static_cast<std::uint8_t>(green), 124}; }

/// The corner has an ON and an OFF tile of each family.
struct Switches : BlockRoom {
    Switches() {
        for (const int k : {10, 20, 30, 70, 80}) tile(8 * k / 10, 0, on_colour(k)).tile(8 * k / 10, 8, off_colour(k));
    }
    void set(const std::string& json) { level.mod_data["jk_switch_blocks"] = json; }
    bool is_there(int x, int y) {
        play("");
        return Colliders{*made}.is_tile_on(x / 8, y / 8);
    }
    bool flag_after(const std::string& inputs, int k) {
        play(inputs);
        REQUIRE(is_there(8 * k / 10, 0) != is_there(8 * k / 10, 8));
        return is_there(8 * k / 10, 0);
    }
    /// A trigger that the player is in at x = 100, 140, 180 and so on.
    void put_triggers(std::initializer_list<int> greens) {
        int x = 104;
        for (const int green : greens) tile(std::exchange(x, x + 40), 312, trigger(green));
    }
    static std::string at(int x, int ticks = 2) { return fmt::format("@{}00,30200\n{}\n", x, ticks - 1); }
};

} // namespace

TEST_CASE_METHOD(Switches, "every block of the bundled mods is known as its mod's") {
    for (const host::BlockDefinition& block : host::blocks_of(start()).all())
        if ((block.owner.starts_with("jk_") || block.owner == "community_blocks") &&
            block.id.find("unplayed") == std::string::npos)
            for (const Colour colour : {block.first, block.last}) {
                CAPTURE(block.id);
                REQUIRE(host::published::mod_of(colour) != nullptr);
                CHECK(host::published::mod_of(colour)->counterpart == block.owner);
            }
}

TEST_CASE_METHOD(Switches, "an OFF tile is of its material until the flag is set, and an ON tile afterwards") {
    const int k = ONE_OF(20, 70), m = GENERATE(range(0, 6));
    constexpr std::array traits{trait::solid,  trait::slippery, trait::snowy,
                                trait::liquid, trait::sinking,  trait::slope};
    const bool is_old = k == 70 && m < 4;
    tile(400, 320, is_old ? Colour{31, static_cast<std::uint8_t>(31 + m), 31} : on_colour(k + m));
    tile(472, 320, is_old ? Colour{95, static_cast<std::uint8_t>(95 + m), 95} : off_colour(k + m));
    tile(408, 320, paint::solid);
    put_triggers({21});
    const auto acts = [&](int x) { return has(made->terrain().query({x, 320, 8, 8}, 0).overlaps, traits[m]); };
    start();
    CHECK((!acts(400) && acts(472)));
    play(at(100) + "3,J\n1");
    CHECK((acts(400) && !acts(472)));
}

TEST_CASE_METHOD(Switches, "auto is on from the first tick, by its two durations, and from an X again") {
    set(R"({"auto": {"seconds": 0.17, "seconds_off": 0.085}})");
    std::string seen;
    for (int i = 0; i < 17; ++i) seen += flag_after(i == 0 ? "" : "1", 10) ? '1' : '0';
    CHECK(seen == "11111111110000011");
    CHECK(flag_after("10\n1,X\n9", 10));
    CHECK_FALSE(flag_after("1", 10));
}

TEST_CASE_METHOD(Switches, "auto's triggers hold its timer, and change its durations") {
    set(R"({"auto": {"seconds": 0.17}, "numbers": [{"screen": 1, "column": 23, "row": 39, "number": 1.7}]})");
    put_triggers({11, 12, 14});
    CHECK_FALSE(flag_after("12\n" + at(100, 50) + at(300, 9), 10));
    CHECK(flag_after("1", 10));
    CHECK(flag_after("12\n" + at(140, 50) + at(300, 9), 10));
    CHECK(flag_after(at(140) + at(180) + "97", 10));
    CHECK_FALSE(flag_after("3", 10));
}

TEST_CASE_METHOD(Switches, "a change waits while it would close on the player, unless it is forced or basic") {
    const bool forced = ONE_OF(false, true);
    set(fmt::format(R"({{"auto": {{"seconds": 0.17, "seconds_off": 9, "forced": {}}}}})", forced));
    tile(232, 312, off_colour(10)).tile(104, 304, on_colour(20));
    put_triggers({21});
    CHECK(flag_after("20", 10) != forced);
    CHECK(play("").position.x == 231);
    CHECK_FALSE(flag_after(at(300), 10));
    CHECK(flag_after(at(100), 20));
}

TEST_CASE_METHOD(Switches, "basic's levers flip once for each touch, set and clear") {
    put_triggers({21, 22, 23});
    CHECK(flag_after(at(100, 30), 20));
    CHECK_FALSE(flag_after(at(300) + at(100), 20));
    CHECK(flag_after(at(300) + at(140) + at(300) + at(140), 20));
    CHECK_FALSE(flag_after(at(300) + at(180), 20));
}

TEST_CASE_METHOD(Switches, "a solid lever acts from the sides that are not deaf, however fast the player is") {
    set(R"({"basic": {"deaf_sides": "left"}})");
    fill({264, 320, 8, 8}, trigger(24)).fill({400, 200, 24, 8}, trigger(23));
    level.tunables["collision.sweep"] = 1;
    CHECK_FALSE(flag_after("30,R", 20));
    CHECK(play("").position.x < 247);
    CHECK(flag_after("@26000,28000\n30", 20));
    play(at(100));
    throw_from({402, 260}, {0, -100});
    CHECK_FALSE(flag_after("1", 20));
}

TEST_CASE_METHOD(Switches, "a countdown runs from the last touch, and a lever may have one use or its own time") {
    set(R"({"countdown": {"seconds": 0.34}, "numbers": [{"screen": 1, "column": 23, "row": 39, "number": 1.7}]})");
    put_triggers({31, 32, 33});
    CHECK(flag_after(at(100, 50) + at(300, 19), 30));
    CHECK_FALSE(flag_after("1", 30));
    CHECK(flag_after(at(140), 30));
    CHECK_FALSE(flag_after(at(300, 30) + at(140), 30));
    CHECK(flag_after(at(180) + at(300, 99), 30));
    CHECK_FALSE(flag_after("1", 30));
}

TEST_CASE_METHOD(Switches, "jump flips on each jump, and in the air if it may, after its cooldown") {
    const bool in_air = ONE_OF(false, true);
    set(fmt::format(R"({{"jump": {{"in_air": {}, "cooldown": 10}}}})", in_air));
    CHECK(flag_after("30,J\n3\n1,J\n10", 70));
    CHECK(flag_after("1,J", 70) != in_air);
    CHECK(flag_after("90\n3,J\n1", 70) == in_air);
}

TEST_CASE_METHOD(Switches, "threshold is set once a statistic reaches its count, and counts anew from a trigger") {
    const auto [settings, almost, last] = ONE_OF(std::tuple{R"("stat": "jumps", "count": 2)", "3,J\n30", "3,J\n1"},
                                                 std::tuple{R"("count": 1)", "9,J\n40", "@30000,0\n70"},
                                                 std::tuple{R"("stat": "time", "count": 0.34)", "19", "1"});
    set(fmt::format(R"({{"threshold": {{{}}}}})", settings));
    put_triggers({81});
    CHECK_FALSE(flag_after(almost, 80));
    CHECK(flag_after(last, 80));
    CHECK_FALSE(flag_after(at(100), 80));
}

TEST_CASE_METHOD(Switches, "a belt's way follows its flag") {
    const bool is_on_belt = ONE_OF(true, false);
    fill({200, 328, 200, 8}, is_on_belt ? Colour{238, 120, 5} : Colour{5, 120, 238});
    put_triggers({21});
    play(at(300));
    CHECK(step().x == (is_on_belt ? -1 : 1));
    play(at(100) + at(300));
    CHECK(step().x == (is_on_belt ? 1 : -1));
}

TEST_CASE_METHOD(Switches, "a marker reverses its screen's wind while the flag is set") {
    tile(0, 16, {224, 255, 0}).tile(0, 24, trigger(27));
    put_triggers({21});
    CHECK(play(at(300) + "9,J\n9").velocity.x > 0);
    CHECK(play(at(100) + at(300) + "9,J\n9").velocity.x < 0);
}

TEST_CASE_METHOD(Switches, "switched sand sinks in one state and lifts in the other") {
    const bool is_on_sand = ONE_OF(true, false);
    fill({320, 120, 80, 120}, is_on_sand ? on_colour(40) : off_colour(40));
    put_triggers({41});
    play("@34000,17000\n5");
    CHECK((step().y > 0) == is_on_sand);
    play(at(100) + "@34000,17000\n5");
    CHECK((step().y > 0) != is_on_sand);
    CHECK(play("").in_sand);
}

TEST_CASE_METHOD(Switches,
                 "a group's platform goes when it is left, or in its time, and triggers restore and remove them") {
    const bool is_timed = ONE_OF(false, true);
    if (is_timed) set(R"({"group": {"seconds": 0.34}})");
    fill({200, 200, 16, 8}, on_colour(50))
        .fill({216, 200, 16, 8}, on_colour(51))
        .fill({232, 200, 32, 8}, off_colour(50));
    fill({400, -8, 8, 16}, Colour{124, 238, 50});
    put_triggers({51, 52});
    CHECK(play("@19000,17400\n19").grounded);
    CHECK(play("5").grounded != is_timed);
    play(at(300));
    CHECK((!is_there(200, 200) && !is_there(224, 200) && is_there(232, 200)));
    play("@39500,-3400\n30\n" + at(300));
    CHECK_FALSE(is_there(400, 0));
    play(at(100));
    CHECK((is_there(200, 200) && is_there(400, 0)));
    play(at(140));
    CHECK_FALSE(is_there(232, 200));
}

TEST_CASE_METHOD(Switches, "touching a sequence's platform brings the next and takes the last") {
    set(R"({"numbers": [{"screen": 1, "column": 36, "row": 25, "number": 1}]})");
    for (const int x : {200, 240, 280}) fill({x, 200, 24, 8}, on_colour(60));
    put_triggers({61});
    const auto shown = [&](const std::string& inputs) {
        play(inputs);
        return fmt::format("{:d}{:d}{:d}", is_there(280, 200), is_there(200, 200), is_there(240, 200));
    };
    CHECK(shown("@24000,17400\n2") == "100");
    CHECK(shown("@28000,17400\n2") == "110");
    CHECK(shown("@20000,17400\n2") == "011");
    CHECK(shown(at(100)) == "100");
}

TEST_CASE_METHOD(Switches, "with every block about, restores, forks and saves have the same future") {
    std::mt19937 random{ONE_OF(1U, 2U, 3U)};
    std::vector<Colour> colours;
    for (const host::BlockDefinition& block : host::blocks_of(start()).all())
        if (block.owner.starts_with("jk_")) colours.push_back(block.first);
    for (int i = 0; i < 50; ++i) fill({i % 10 * 48, 320 - i / 10 * 48, 24, 8}, colours[random() % colours.size()]);
    std::string inputs;
    for (int i = 0; i < 16; ++i)
        inputs += fmt::format("@{}00,{}00\n{},R\n{},L,J\n30\n", random() % 460, 100 + random() % 200, random() % 20,
                              random() % 30);
    const Verification result = verify(std::make_shared<const Level>(level), with_block_mods(), parse_inputs(inputs));
    CHECK((result.divergence ? result.divergence->message : "") == "");
}

TEST_CASE("the solver beats a level of levers, timers and wall jumps") {
    Room room;
    room.level.start = {60, 302};
    room.fill({296, 0, 184, 328}, paint::solid).tile(8, 312, trigger(22));
    room.fill({104, 0, 8, 328}, off_colour(20))
        .fill({168, 0, 8, 328}, on_colour(10))
        .fill({288, 184, 8, 40}, Colour{16, 16, 16});
    room.fill({176, 104, 48, 8}, paint::solid).level.goals = {{0, {176, 72, 48, 32}}};
    room.level.mod_data["jk_switch_blocks"] = R"({"auto": {"seconds": 1.5}})";
    const Solution solution = solve(room.world(with_block_mods()));
    REQUIRE(solution.verdict == SolveVerdict::solved);
    World world = room.world(with_block_mods());
    play_trace(world, solution.route);
    CHECK(world.player()->progress().won);
    CHECK_FALSE(Colliders{world}.is_block_on("jk_switch.basic_off"));
    CHECK(std::ranges::any_of(solution.path, [](Vec2 centre) { return centre.x > 278 && centre.y < 240; }));
}

} // namespace steeple::test::jk_switch_test
