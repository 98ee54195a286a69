#include "double_jump/double_jump.hpp"
#include "support/mod_folder.hpp"
#include "support/one_of.hpp"
#include "support/text_map.hpp"
#include "support/traces.hpp"

#include <steeple/paths.hpp>
#include <steeple/trace.hpp>

#include <catch2/catch.hpp>

namespace steeple::test::bundled_mods_test {
namespace {

/// With the real library of one sample.
WorldOptions with_sample(const std::string& id) {
    LoadedMods mods = load_mods({{bundled_mods_folder()}});
    std::erase_if(mods.code, [&](const ModCode& mod) { return mod.id() != id; });
    REQUIRE(mods.code.size() == 1);
    return {.mods = mods.code};
}

const Body& play(World& world, std::string_view inputs) {
    play_trace(world, parse_inputs(inputs));
    return world.player()->body();
}

World on_belts(const std::string& row, const std::string& above = "") {
    const std::string map = "[legend]\n< = conveyor.left\n> = 80,160,200\n[map]\n" + text_map({above, row, "", "", ""});
    return World{parse_level_text(map), with_sample("conveyor")};
}

} // namespace

TEST_CASE("a fresh press in the air jumps again, once in each flight") {
    World world{parse_level_text(floor_map()), with_sample("double_jump")};
    for (int flight = 0; flight < 2; ++flight) {
        REQUIRE(play(world, "@10000,30200\n20,J\n20").velocity.y > -1);
        CHECK(play(world, "1,R,J").velocity == Vec2{3.5F, -6});
        CHECK(play(world, "10\n1,L,J").velocity.y > -4);
        CHECK(world.player()->body().velocity.x == 3.5F);
        REQUIRE(play(world, "100").grounded);
    }
    CHECK(play(world, "20,J\n20\n1,J").velocity == Vec2{0, -6});
    world.tunables().set("double_jump.strength", 2);
    CHECK(play(world, "@10000,10000\n1,J").velocity.y == -2);
}

TEST_CASE("jump held through a launch, or carried off a ledge in a charge, is no second jump") {
    const Level level = parse_level_text(text_map({std::string(30, '='), "", "", ""}));
    const auto check_unchanged = [&](const std::string& inputs) {
        CAPTURE(inputs);
        World plain{level};
        World modded{level, with_sample("double_jump")};
        CHECK(play_trace(modded, parse_inputs(inputs)) == play_trace(plain, parse_inputs(inputs)));
    };
    check_unchanged("@10000,30200\n60,J");

    const std::string slide_off = "@20000,30200\n28,R\n";
    World world{level};
    REQUIRE(play(world, slide_off + "1,J").grounded);
    REQUIRE(play(world, "11,J").position.y > 303);
    for (int held = 1; held <= 12; ++held) check_unchanged(slide_off + std::to_string(held) + ",J\n9");
}

TEST_CASE("the double jump's class gives the same traces in a program as in its library") {
    int changed = 0;
    for (const auto& scene : conformance_scenes()) {
        CAPTURE(scene);
        const InputFile inputs = load_inputs(scene / "inputs.tas");
        World from_library{load_level(scene), with_sample("double_jump")};
        World from_program{load_level(scene)};
        double_jump::install(from_program);
        const std::string trace = play_trace(from_library, inputs);
        CHECK(trace_difference(play_trace(from_program, inputs), trace) == "");
        changed += trace_difference(trace, read_file(scene / "trace.csv")).empty() ? 0 : 1;
    }
    CHECK(changed > 6);
}

TEST_CASE("with the double jump loaded, a restore at every tick gives the same trace") {
    const auto scene = ONE_FROM(conformance_scenes());
    CAPTURE(scene);
    const InputFile inputs = load_inputs(scene / "inputs.tas");
    World straight{load_level(scene), with_sample("double_jump")};
    World world = straight.fork();
    World other = straight.fork();
    const std::string expected = play_trace(straight, inputs);

    std::string trace{trace_header};
    for (const InputSpan& span : inputs.spans) {
        for (std::int64_t tick = 0; tick < span.ticks; ++tick) {
            // The detour spends the jump whenever it can, and the worlds take turns, so only the snapshot carries on.
            const Snapshot before = world.snapshot();
            world.tick();
            world.tick({.jump = true});
            std::swap(world, other);
            world.restore(before);
            apply(world, span.input);
            trace += trace_row(world);
        }
    }
    CHECK(trace_difference(trace, expected) == "");
    CHECK(world.hash() == straight.hash());
}

TEST_CASE("a conveyor carries whoever stands on it") {
    World right = on_belts(std::string(60, '>'));
    CHECK(play(right, "50").position == Vec2{281, 302});
    CHECK(play(right, "10,L").position.x == 276.0F + 1.5F); // walking moves the body from the tick after the press

    World left = on_belts(std::string(60, '<'));
    left.tunables().set("conveyor.speed", 2);
    CHECK(play(left, "50").position == Vec2{131, 302});
    const float launched_at = play(left, "20,J\n2").position.x;
    CHECK(play(left, "20").position.x == launched_at);

    World ending = on_belts(std::string(35, '>') + std::string(25, '#'));
    CHECK(play(ending, "200").position == Vec2{280, 302});
}

TEST_CASE("a conveyor holds the player against a wall, and never carries it through") {
    const std::string held = ONE_OF("", ",L", ",R");
    const std::string walls = std::string(20, '.') + "#" + std::string(19, '.') + "#";
    for (const char belt : {'<', '>'}) {
        World world = on_belts(std::string(60, belt), walls);
        world.tunables().set("conveyor.speed", 2);
        const float x = play(world, "400" + held).position.x;
        CHECK(x == Approx(belt == '<' ? 168 : 302).margin(2));
    }
}

} // namespace steeple::test::bundled_mods_test
