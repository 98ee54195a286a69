// STEEPLE_SEEDS=N in the environment tries N seeds, for a longer search.
#include "random_world.hpp"

#include <catch2/catch.hpp>

#include <cstdlib>

namespace steeple::test::property_test {
namespace {

constexpr int steps = 30;

std::uint32_t seed_count(std::uint32_t usual) {
    const char* wanted = std::getenv("STEEPLE_SEEDS");
    return wanted != nullptr ? static_cast<std::uint32_t>(std::stoul(wanted)) : usual;
}

/// At every step, moves the state into a fresh world with `transfer` and takes the step in both.
void check_same_future(void (*transfer)(const World& from, World& to)) {
    for (std::uint32_t seed = 0; seed < seed_count(12); ++seed) {
        RandomWorld original{seed};
        original.populate();
        // The first copy is never refreshed, which shows what takes many ticks to matter.
        RandomWorld old_copy{seed};
        transfer(original.world, old_copy.world);
        for (int step = 0; step < steps; ++step) {
            CAPTURE(seed, step);
            RandomWorld copy{seed};
            transfer(original.world, copy.world);
            REQUIRE(copy.world.hash() == original.world.hash());
            const std::string expected = original.step();
            for (RandomWorld* other : {&copy, &old_copy}) {
                REQUIRE(other->step() == expected);
                REQUIRE(other->world.hash() == original.world.hash());
            }
        }
    }
}

TEST_CASE("random calls, from hooks and listeners too, keep every invariant", "[G3][A10][A20][property]") {
    std::string all;
    for (std::uint32_t seed = 0; seed < seed_count(100); ++seed) {
        RandomWorld chaos{seed};
        chaos.populate();
        std::string trace;
        for (int step = 0; step < steps; ++step) trace += chaos.step();
        chaos.tear_down();
        CAPTURE(seed, trace);
        REQUIRE(chaos.violations == "");
        REQUIRE(chaos.unfinished == std::set<std::string>{});
        if (seed < 100) all += trace;
    }
    for (const char* reached :
         {".prologue_complete", ".block_changed", ".late_tick", ".resume", ".cleanup", ".on_disable"})
        CHECK(all.find(reached) != std::string::npos);
}

TEST_CASE("a snapshot restored into a fresh world at any tick has the same future", "[G1][G2][property]") {
    check_same_future([](const World& from, World& to) { to.restore(from.snapshot()); });
}

TEST_CASE("a saved state loaded into a fresh world at any tick has the same future", "[G2][property]") {
    check_same_future([](const World& from, World& to) { REQUIRE(to.load_state(from.save_state()).empty()); });
}

TEST_CASE("a world rewound to any tick repeats itself", "[G2][property]") {
    for (std::uint32_t seed = 0; seed < seed_count(12); ++seed) {
        RandomWorld chaos{seed};
        chaos.populate();
        std::vector<std::pair<Snapshot, std::string>> past;
        for (int step = 0; step < steps; ++step) {
            Snapshot before = chaos.world.snapshot();
            past.emplace_back(std::move(before), chaos.step());
        }
        for (int step = steps - 1; step >= 0; --step) {
            CAPTURE(seed, step);
            chaos.world.restore(past[step].first);
            REQUIRE(chaos.step() == past[step].second);
        }
    }
}

} // namespace
} // namespace steeple::test::property_test
