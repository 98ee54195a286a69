// A steady tick allocates nothing. These cases are hidden, since only allocation_tests can count.
#include "support/allocations.hpp"
#include "support/one_of.hpp"
#include "support/room.hpp"
#include "support/traces.hpp"

#include <catch2/catch.hpp>

namespace steeple::test::steady_tick_test {
namespace {

/// Runs `work` twice from the same state, and counts the second time, when every buffer has its size.
template <class Work>
std::size_t steady_allocations(World& world, const Work& work) {
    const Snapshot start = world.snapshot();
    work();
    world.restore(start);
    const std::size_t before = allocations;
    work();
    return allocations - before;
}

struct Breathe : Act {
    State<std::int32_t> left{*this, "left"};
    Outcome enter() override {
        *left = 3;
        return Outcome::pending;
    }
    Outcome tick() override { return --*left > 0 ? Outcome::pending : Outcome::success; }
};

struct Sing : Act {
    Prologues prologues() override { return {act("breathe")}; }
};

} // namespace

TEST_CASE("the counter sees allocations", "[.]") {
    World world;
    CHECK(steady_allocations(world, [&] { world.entities().spawn(); }) > 0);
}

TEST_CASE("playing a scene, with a snapshot and a restore at every tick, allocates nothing", "[.]") {
    const auto scene = ONE_FROM(conformance_scenes());
    CAPTURE(scene);
    World world{load_level(scene)};
    const InputFile inputs = load_inputs(scene / "inputs.tas");
    Snapshot snapshot;
    CHECK(steady_allocations(world, [&] {
              for (const InputSpan& span : inputs.spans) {
                  for (std::int64_t i = 0; i < span.ticks; ++i) {
                      apply(world, span.input);
                      world.snapshot(snapshot);
                      world.restore(snapshot);
                  }
              }
          }) == 0);
}

TEST_CASE("trees, acts with prologues, actors and task graphs allocate nothing while they run", "[.]") {
    using namespace nodes;
    World world;
    const auto singer = world.entities().spawn("singer");
    const auto theater = singer->add<Theater>();
    theater->add<Breathe>("breathe");
    const auto sing = theater->add<Sing>("sing");
    add_tree(singer, sequence(set("mood", "a cheerful one, all in all"), perform("sing"), wait(2)));
    make_actor(world, "pacer", {{"main", repeat(forever, seq(wait(3), yield()))}});
    world.tasks().assemble(fork(wait(500), seq(wait(10), wait(500))));
    world.tick();
    CHECK(steady_allocations(world, [&] { hold(world, {}, 100); }) == 0);
    CHECK(sing->inspect().performs > 10);
}

} // namespace steeple::test::steady_tick_test
