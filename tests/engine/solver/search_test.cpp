// The search, through steeple/solver.hpp. solve_command_test.cpp has the sample mods.
#include "support/one_of.hpp"
#include "support/says.hpp"
#include "support/solver_rooms.hpp"
#include "support/towers.hpp"

#include <steeple/solver.hpp>

#include <catch2/catch.hpp>

#include <atomic>

namespace steeple::test::search_test {
namespace {

constexpr Colour gusts{0, 255, 0};

std::vector<TickInput> ticks_of(const InputFile& route) {
    std::vector<TickInput> ticks;
    for (const InputSpan& span : parse_inputs(format_inputs(route)).spans)
        ticks.insert(ticks.end(), span.ticks, span.input);
    return ticks;
}

World after(const World& start, const InputFile& route) {
    World world = start.fork();
    for (const TickInput& input : ticks_of(route)) apply(world, input);
    return world;
}

/// Requires a route, and that it wins on its last tick when read back from its text.
Solution won(const World& world, const SolveOptions& options = {}) {
    Solution solution = solve(world, options);
    REQUIRE(solution.verdict == SolveVerdict::solved);
    const World end = after(world, solution.route);
    REQUIRE(end.player()->progress().won);
    CHECK(end.player()->progress().won_at == solution.route.ticks());
    return solution;
}

SolveVerdict verdict_on(const World& world, SolveOptions options = {}) {
    options.resolution = 8;
    return solve(world, options).verdict;
}

template <class Step>
World world_with(const Room& room, const Step& step) {
    World world = room.world();
    player_body(world)->register_after("apply_gravity", "test.step", step);
    return world;
}

template <class Step>
World world_with(const Room& room) {
    World world = room.world();
    player_body(world)->template register_after<Step>("apply_gravity", "test.step");
    return world;
}

template <bool is_marked>
class AirCounter : public BodyBehaviour {
public:
    Flow execute(BehaviourContext& context) override {
        if (!context.body().grounded) ++*ticks_;
        return Flow::proceed;
    }

private:
    State<std::int32_t> ticks_{*this, "air_ticks", 0, is_marked ? incidental : Meaning{}};
};

/// Holding down during a charge makes the jump stronger.
class CrouchJump : public BodyBehaviour {
public:
    Flow execute(BehaviourContext& context) override {
        if (context.buttons().down && context.buttons().jump && context.body().grounded) *primed_ = true;
        if (context.body().velocity.y < 0 && std::exchange(*primed_, false)) context.body().velocity.y *= 1.3F;
        return Flow::proceed;
    }

private:
    State<bool> primed_{*this, "primed"};
};

/// An updraft that blows for the last tenth of its period.
class Geyser : public BodyBehaviour {
public:
    Flow execute(BehaviourContext& context) override {
        *phase_ = (*phase_ + 1) % period;
        if (*phase_ > period - period / 10 && !context.body().grounded) context.body().velocity.y -= 0.1F;
        return Flow::proceed;
    }

private:
    static constexpr std::uint32_t period = 5000;
    State<std::uint32_t> phase_{*this, "phase", 0, periodic(period)};
};

} // namespace

TEST_CASE("generated towers are climbed, by the same route on any number of threads") {
    const auto [seed, screens, difficulty] = ONE_FROM(Table<std::uint32_t, int, Difficulty>{
        {1, 18, Difficulty::fair}, {2, 2, Difficulty::cruel}, {3, 2, Difficulty::cruel}});
    const World world{generate_tower(seed, screens, difficulty)};
    const Solution one = won(world, {.threads = 1});
    const Solution three = solve(world, {.threads = 3});
    CHECK(format_inputs(three.route) == format_inputs(one.route));
    CHECK(three.effort.states == one.effort.states);
    CHECK(three.effort.ticks == one.effort.ticks);
    CHECK(three.ledges == one.ledges);
}

TEST_CASE("a window holds just the charge lengths that land on the jump's ledge") {
    const World start{generate_tower(ONE_OF(4, 5, 6), 3)};
    const Solution solution = won(start);
    const std::vector<TickInput> ticks = ticks_of(solution.route);
    REQUIRE(solution.jumps.size() > 5);
    CHECK(after(start, solution.route).player()->progress().jumps == std::ssize(solution.jumps));

    World world = start.fork();
    for (const RouteJump& jump : solution.jumps) {
        while (world.ticks() < jump.tick) apply(world, ticks[world.ticks()]);
        const auto lands_there = [&](int ticks_held) {
            World trial = world.fork();
            hold(trial, ticks[jump.tick].buttons, ticks_held);
            hold(trial, {}, 400);
            const Vec2 end = trial.player()->body().position;
            return end.y == jump.to.position.y && std::abs(end.x - jump.to.position.x) < 100;
        };
        CAPTURE(jump.tick);
        for (int held = jump.window.shortest; held <= jump.window.longest; ++held) CHECK(lands_there(held));
        if (jump.window.shortest > 1) CHECK_FALSE(lands_there(jump.window.shortest - 1));
        CHECK(lands_there(jump.window.longest + 1) == jump.window.reaches_full);
        CHECK(jump.window.reaches_full == (jump.window.longest == 35));
    }
}

TEST_CASE("a longer way round is preferred to a tight jump") {
    Room room;
    with_goal_on(room, {232, 176, 48, 8});
    const Solution direct = won(room.world());
    CHECK(direct.jumps.size() == 1);
    CHECK(direct.tightest_jump()->window.size() == 1);
    CHECK(direct.effort.states < 200); // the floor alone has more than twice as many
    CHECK(verdict_on(room.world(), {.least_window = 3}) == SolveVerdict::no_route);

    room.fill({64, 256, 96, 8}, paint::solid);
    const Solution round = won(room.world());
    CHECK(round.jumps.size() == 2);
    CHECK(round.tightest_jump()->window.size() >= 5);
    CHECK(won(room.world(), {.least_window = 7}).tightest_jump()->window.size() >= 7);
}

TEST_CASE("no route is told from running out of time") {
    Room room = out_of_reach();
    room.fill({0, 296, 8, 32}, paint::solid);
    const Solution whole = solve(room.world());
    CHECK(whole.verdict == SolveVerdict::no_route);
    CHECK(whole.effort.highest.position.y == 296 - 26);
    CHECK(verdict_on(room.world(), {.time_limit = std::chrono::seconds{0}}) == SolveVerdict::out_of_time);
}

TEST_CASE("a goal that needs no jump has no window") {
    Room room;
    room.level.goals = {{0, {ONE_OF(224, 400), 296, 32, 32}}};
    const Solution solution = won(room.world());
    CHECK(solution.jumps.empty());
    CHECK(solution.tightest_jump() == nullptr);
}

TEST_CASE("it waits for the wind") {
    Room room = chasm(336);
    room.fill({0, 328, 48, 8}, paint::snow);
    CHECK(verdict_on(room.world()) == SolveVerdict::no_route);
    // The first gust blows to the left.
    won(room.tile(0, 0, gusts).world({.clock = 384}));
}

TEST_CASE("it climbs out of sand, and gets up from a splat") {
    Room room;
    room.fill({0, 280, screen_width, 48}, paint::sand).level.start = {100, 0};
    won(with_goal_on(room, {400, 200, 48, 8}).world());

    Room drop;
    drop.level.start = {100, 0};
    const World world = with_goal_on(drop, {400, 240, 48, 8}).world();
    CHECK(after(world, won(world).route).player()->progress().splats == 1);
}

TEST_CASE("it goes through exits, and is not drawn to a side room above the goal") {
    // Screen 1 is roofed, and leads to screen 4, whose other exit leads to screen 2.
    Room room{4};
    for (const int y : {0, -360, -720}) room.fill({0, y - 32, screen_width, 32}, paint::solid);
    room.tile(0, 8, {4, 0, 255}).tile(0, -1072, {1, 0, 255}).tile(472, -1072, {2, 0, 255});
    room.fill({200, -120, 64, 8}, paint::solid).level.goals = {{1, {200, 208, 64, 32}}};
    const Solution solution = won(room.world());
    CHECK(solution.effort.highest.screen == 3);
    CHECK(solution.effort.states < 400);
}

TEST_CASE("it takes a fall of several screens when that is the way") {
    Room room{4};
    room.fill({0, -920, 48, 8}, paint::solid).level.start = {8, -946};
    won(with_goal_on(room, {400, 280, 48, 8}).world());
}

TEST_CASE("a route can start anywhere and end on any screen") {
    const World world{generate_tower(5, 5)};
    const Vec2 from = standing_place_on(world, 1);
    const Solution solution = solve(world, {.from = from, .to_screen = 2});
    REQUIRE(solution.verdict == SolveVerdict::solved);
    CHECK(solution.route.spans.front().input.spawn->position == from);
    const World end = after(world, solution.route);
    CHECK(end.player()->body().screen == 2);
    CHECK(end.player()->body().grounded);

    CHECK_THROWS_WITH(solve(world, {.to_screen = 5}), says({"no screen 6", "1 to 5"}));
    CHECK_THROWS_WITH(solve(world, {.from = Vec2{100, 330}}), says({"inside a wall"}));
    CHECK_THROWS_WITH(solve(world, {.from = Vec2{100, -9000}}), says({"outside the level"}));
    CHECK_THROWS_WITH(solve(World{}), says({"a level"}));
}

TEST_CASE("a pit that is too deep to leave is a dead end") {
    const auto [floor, is_trap] = ONE_FROM(Table<int, bool>{{328, true}, {256, false}});
    Room room = cell(240);
    room.fill({0, 136, 64, 192}, paint::solid).fill({160, 136, 80, 192}, paint::solid);
    room.fill({64, floor, 96, 8}, paint::solid).fill({64, floor - 16, 24, 16}, paint::solid).level.start = {8, 110};
    with_goal_on(room, {208, 96, 32, 8});

    const Solution solution = won(room.world(), {.survey = true});
    CHECK(format_inputs(solution.route) == format_inputs(won(room.world()).route));
    CHECK(solution.surveyed);
    const auto has_ledge = [&](Ledge ledge) {
        return std::count(solution.ledges.begin(), solution.ledges.end(), ledge) == 1;
    };
    CHECK(has_ledge({0, 0, 64, 136}));
    CHECK(has_ledge({0, 88, 160, floor}));
    const std::vector<DeadEnd> pit{{{0, 88, 160, floor}, {0, 64, 88, floor - 16}}};
    CHECK(solution.dead_ends == (is_trap ? pit : std::vector<DeadEnd>{}));
}

TEST_CASE("a low ceiling is no ledge") {
    const Solution solution = solve(cell(64).fill({0, 0, 64, 296}, paint::solid).world());
    CHECK(solution.ledges == std::vector<Ledge>{{0, 0, 64, 328}});
}

TEST_CASE("the start is no dead end, even with no route") {
    const Solution solution = solve(out_of_reach().world(), {.resolution = 8, .survey = true});
    CHECK(solution.surveyed);
    CHECK(solution.dead_ends.empty());
}

TEST_CASE("it finds rules that it was never told of") {
    Room room;
    with_goal_on(room, {320, 128, 160, 16});
    REQUIRE(verdict_on(room.world()) == SolveVerdict::no_route);
    SECTION("a button held in the air") {
        won(world_with(room, [](BehaviourContext& context) {
            if (context.buttons().up && !context.body().grounded) context.body().velocity.y -= 0.1F;
        }));
    }
    SECTION("a button held during the charge") { won(world_with<CrouchJump>(room)); }
    SECTION("a rule that reads the clock") {
        won(world_with(room, [](BehaviourContext& context) {
            if (context.world().clock() % 768 > 600 && !context.body().grounded) context.body().velocity.y -= 0.1F;
        }));
    }
    SECTION("a field with a long period") { CHECK(won(world_with<Geyser>(room)).route.ticks() > 4500); }
}

TEST_CASE("a trick is noticed on a ledge from which the sample jumps fall") {
    Room room;
    room.fill({232, 248, 16, 8}, paint::solid);
    with_goal_on(room, {376, 56, 96, 8});
    won(world_with<CrouchJump>(room), {.from = Vec2{231, 222}, .resolution = 8});
}

TEST_CASE("an incidental field costs no states, and an unmarked counter is named") {
    const Room room = out_of_reach();
    const SolveOptions coarse{.resolution = 8};
    CHECK(solve(world_with<AirCounter<true>>(room), coarse).effort.states == solve(room.world(), coarse).effort.states);

    Room tower;
    tower.level = generate_tower(2, 2);
    won(world_with<AirCounter<false>>(tower));

    const Solution endless = solve(world_with<AirCounter<false>>(room), {.time_limit = std::chrono::seconds{1}});
    CHECK(endless.verdict == SolveVerdict::out_of_time);
    REQUIRE(endless.notes.size() == 1);
    CHECK_THAT(endless.notes.front(), says({"'air_ticks' of 'test.step'", "incidental"}));
}

TEST_CASE("moves on which a hook fails are left out") {
    Room room;
    const Solution solution = won(world_with(with_goal_on(room, {360, 264, 48, 8}), [](BehaviourContext& context) {
        if (context.body().position.x < 200) throw Error{"too far left"};
    }));
    REQUIRE(solution.notes.size() == 1);
    CHECK_THAT(solution.notes.front(), says({"left out", "too far left"}));
}

TEST_CASE("a route that depends on state outside the world is refused") {
    Room room;
    const auto calls = std::make_shared<std::atomic<int>>(0);
    const World world = world_with(with_goal_on(room, {360, 264, 48, 8}), [calls](BehaviourContext& context) {
        if (!context.body().grounded) context.body().position.x += static_cast<float>(++*calls) * 1e-6F;
    });
    CHECK_THROWS_WITH(solve(world), says({"played differently", "steeple verify"}));
}

} // namespace steeple::test::search_test
