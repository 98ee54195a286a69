#include "support/one_of.hpp"
#include "support/room.hpp"

#include <steeple/steeple.hpp>

#include <catch2/catch.hpp>
#include <fmt/format.h>

#include <random>

namespace steeple::test::fusion_test {

using Catch::Contains;

namespace {

/// Adds its digit to the body's `stuck_ticks`, and misbehaves on the button that it is given.
template <int digit>
struct Digit final : BodyBehaviour {
    Flow execute(BehaviourContext& context) override {
        context.body().stuck_ticks = context.body().stuck_ticks * 10 + digit;
        if (digit == 2 && context.buttons().up) context.body().velocity.y = NAN;
        if (digit == 2 && context.buttons().left) context.entity()->destroy();
        if (digit == 3 && context.buttons().left) throw Error{"it ran on a body that is gone"};
        return digit == 2 && context.buttons().down ? Flow::stop : Flow::proceed;
    }
};

struct Digits {
    Digits() {
        body->append<Digit<1>>("test.1");
        body->append<Digit<2>>("test.2");
        body->append<Digit<3>>("test.3");
    }
    static int digits_in(World& in, Handle of, Buttons buttons = {}) {
        in.tick(buttons);
        return Ref<BodyComp> { in, of } -> data().stuck_ticks;
    }
    int digits(Buttons buttons = {}) { return digits_in(world, body, buttons); }

    World world = Room{}.world();
    Ref<BodyComp> body = world.entities().spawn()->add<BodyComp>();
};

} // namespace

TEST_CASE_METHOD(Digits, "a fused function runs only while its steps are side by side and enabled") {
    const std::array types{detail::type_id<Digit<1>>(), detail::type_id<Digit<2>>()};
    world.c_world()->bodies->fuse(world.c_world(), types.data(), 2,
                                  [](void*, steeple_context* context) -> std::uint32_t {
                                      context->body->stuck_ticks = 9;
                                      return STEEPLE_PROCEED;
                                  });
    CHECK(digits() == 93);
    World fork = world.fork();
    CHECK(digits_in(fork, body) == 93);
    const Snapshot fused = world.snapshot();

    body->enable("test.1", false);
    CHECK(digits() == 23);
    world.restore(fused);
    body->register_after<Digit<4>>("test.1", "test.4");
    CHECK(digits() == 1423);
    world.restore(fused);
    CHECK(digits() == 93);
    world.trace_steps([](const StepReport&) {});
    CHECK(digits() == 123);
    CHECK_THROWS_WITH((fuse_steps<Digit<2>, Digit<3>>(world)), Contains("before the first tick"));
}

TEST_CASE_METHOD(Digits, "fused steps stop, fail and end with their body as single ones do") {
    const bool is_fused = ONE_OF(false, true);
    if (is_fused) fuse_steps<Digit<1>, Digit<2>, Digit<3>>(world);
    CHECK(digits() == 123);
    CHECK(digits({.down = true}) == 12);
    const Vec2 velocity = body->data().velocity;
    CHECK_THROWS_WITH(digits({.up = true}), Contains(is_fused ? "'test.1'" : "'test.2'") && Contains("not finite"));
    CHECK(body->data().velocity == velocity);
    CHECK_NOTHROW(world.tick({.left = true}));
    CHECK_FALSE(body);
}

TEST_CASE("the stock steps give the same fused as one by one, wherever a mod splits them") {
    std::mt19937 random{3};
    Room room{2};
    for (int i = 0; i < 300; ++i)
        room.tile(8 * static_cast<int>(random() % 60), 8 * static_cast<int>(random() % 80) - 360,
                  std::array{paint::solid, paint::slope, paint::sand, paint::ice, paint::water}[random() % 5]);
    World fused = room.world();
    for (const std::string& anchor : step_names(player_body(fused))) {
        World single = fused.fork();
        single.trace_steps([](const StepReport&) {});
        for (int span = 0; span < 8; ++span) {
            const Buttons buttons{.left = random() % 2 == 0, .right = random() % 2 == 0, .jump = span % 2 == 0};
            const int ticks = static_cast<int>(random() % 50);
            hold(fused, buttons, ticks);
            hold(single, buttons, ticks);
            REQUIRE(fused.hash() == single.hash());
        }
        player_body(fused)->register_before(anchor, "test.before_" + anchor, [](BehaviourContext&) {});
    }
}

} // namespace steeple::test::fusion_test
