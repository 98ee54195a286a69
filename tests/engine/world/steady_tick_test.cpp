// A steady tick allocates nothing. This file replaces the global operator new to count.
#include "support/one_of.hpp"
#include "support/room.hpp"
#include "support/traces.hpp"

#include <catch2/catch.hpp>

#include <cstdlib>
#include <new>

namespace {
thread_local std::size_t allocations = 0;
}

// A sanitizer brings its own version of each form, so every form that this delete frees must be replaced.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    return std::malloc(size > 0 ? size : 1);
}
void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) return memory;
    throw std::bad_alloc{};
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

using namespace steeple;
using namespace steeple::test;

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

TEST_CASE("the counter sees allocations") {
    World world;
    CHECK(steady_allocations(world, [&] { world.entities().spawn(); }) > 0);
}

TEST_CASE("playing a scene, with a snapshot and a restore at every tick, allocates nothing") {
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

TEST_CASE("trees, acts with prologues, actors and task graphs allocate nothing while they run") {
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
