#include "support/callback.hpp"
#include "support/room.hpp"

#include <catch2/catch.hpp>
#include <rapidcheck.h>

namespace steeple::test::snapshot_test {
using Catch::Contains;

namespace {

class Drift : public BodyBehaviour {
    State<std::int32_t> ticks_{*this, "ticks"};
    Flow execute(BehaviourContext& context) override {
        context.body().position.x += static_cast<float>(++*ticks_ % 3);
        return Flow::proceed;
    }
};

/// Falls under its own body, and goes after a while.
class Pebble : public CustomEntity {
public:
    static constexpr auto kind = "test.pebble";
    explicit Pebble(int* setups = nullptr) : setups_{setups} {}

    void setup() override {
        if (setups_ != nullptr) ++*setups_;
        set_position({static_cast<float>(world().random(400)), 100});
        add<BodyComp>();
    }
    void update(float /*step*/) override {
        if (++*age_ == 25) destroy();
    }

private:
    int* setups_;
    State<std::int32_t> age_{*this, "age"};
};

struct Moment {
    Snapshot snapshot;
    std::uint64_t hash;
    std::vector<std::string> steps;
    std::size_t entities;
    std::uint64_t future;
};

std::uint64_t run_on(World& world) {
    hold(world, {.right = true, .jump = true}, 10);
    hold(world, {}, 20);
    return world.hash();
}

Moment note(World& world) {
    Moment moment{world.snapshot(), world.hash(), step_names(player_body(world)), world.entities().all().size(), 0};
    World ahead = world.fork();
    moment.future = run_on(ahead);
    return moment;
}

void check_restore(World& world, const Moment& moment) {
    world.restore(moment.snapshot);
    CHECK(world.hash() == moment.hash);
    CHECK(step_names(player_body(world)) == moment.steps);
    CHECK(world.entities().all().size() == moment.entities);
    CHECK(run_on(world) == moment.future);
}

struct Watcher : OutputBehaviour {
    static constexpr auto kind = "test.watcher";
    int notified = 0; // a local object is never rebuilt, so it may keep plain members
    Observer<PoseComponent> pose{*this, [this](const steeple_pose&) { ++notified; }};
};

} // namespace

TEST_CASE("a restore crosses every change of structure, both ways and into a fork") {
    World world = Room{}.world();
    World early_fork = world.fork();
    const auto body = player_body(world);
    int setups = 0;

    std::vector<Moment> moments{note(world)};
    const std::vector<Callback<void>> changes{
        [&] { body->register_after<Drift>("apply_gravity", "test.drift"); },
        [&] { world.entities().spawn<Pebble>(&setups); },
        [&] { body->enable("test.drift", false); },
        [&] { body->remove("test.drift"); },
        [&] { body->remove("apply_gravity"); },
        [&] { world.entities().find<Pebble>()->destroy(); },
    };
    for (const auto& change : changes) {
        change();
        hold(world, {.left = true}, 3);
        moments.push_back(note(world));
    }
    CHECK(moments[1].steps.size() == 19);
    CHECK(moments[2].entities == 2);
    CHECK(moments[5].steps.size() == 17);

    for (const Moment& from : moments) {
        for (const Moment& to : moments) {
            world.restore(from.snapshot);
            check_restore(world, to);
        }
        check_restore(early_fork, from);
    }
    CHECK(setups == 1);
}

TEST_CASE("changes made inside ticks replay the same from any snapshot") {
    rc::detail::TestParams parameters;
    parameters.seed = 2;
    parameters.maxSuccess = 25;
    const auto property = [](const std::string& script) { // RapidCheck has that generator ready compiled
        World world = Room{}.world();
        world.define<Pebble>();
        player_body(world)->append("test.director", [](BehaviourContext& context) {
            const auto body = context.component();
            if (context.buttons().up) context.world().entities().spawn_kind(Pebble::kind);
            if (!context.buttons().down) return;
            if (body->find("test.drift"))
                body->remove("test.drift");
            else
                body->register_before<Drift>("cap_position", "test.drift");
        });
        const auto play = [&](World& in, std::size_t tick) {
            const unsigned bits = static_cast<std::uint8_t>(script[tick]);
            in.tick({(bits & 1U) != 0, (bits & 2U) != 0, (bits & 12U) == 0, (bits & 48U) == 0, (bits & 64U) != 0});
        };
        World other = world.fork();
        for (std::size_t tick = 0; tick < script.size(); ++tick) {
            other.restore(world.snapshot());
            play(world, tick);
            play(other, tick);
            RC_ASSERT(other.hash() == world.hash());
        }
    };
    const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, parameters);
    CHECK(result.is<rc::detail::SuccessResult>());
}

TEST_CASE("a Ref outlives the instance behind it") {
    World world = Room{}.world();
    const Snapshot before = world.snapshot();
    const auto pebble = world.entities().spawn<Pebble>();
    const Vec2 position = pebble->position();
    const Snapshot after = world.snapshot();
    world.restore(before);
    CHECK_FALSE(pebble);
    CHECK_THROWS_WITH(pebble->position(), Contains("gone"));
    world.restore(after);
    CHECK(pebble->position() == position);
}

TEST_CASE("an unknown kind is named, and the world stays as it was") {
    World source = Room{}.world();
    player_body(source)->append<Drift>("test.drift");
    World fresh = Room{}.world();
    hold(fresh, {.right = true}, 5);
    const auto hash = fresh.hash();
    CHECK_THROWS_WITH(fresh.restore(source.snapshot()), Contains("'test.drift' is not defined"));
    CHECK_THROWS_WITH(fresh.restore(Snapshot{}), Contains("empty snapshot"));
    CHECK(fresh.hash() == hash);

    fresh.define_as<Drift>("test.drift");
    fresh.restore(source.snapshot());
    CHECK(fresh.hash() == source.hash());
}

TEST_CASE("a snapshot inside a hook is refused") {
    World world = Room{}.world();
    player_body(world)->append("test.cheat",
                               [owner = &world](BehaviourContext&) { static_cast<void>(owner->snapshot()); });
    CHECK_THROWS_WITH(world.tick(), Contains("test.cheat") && Contains("between ticks"));
}

TEST_CASE("local objects are in no hash or fork, and survive restores") {
    World world = Room{}.world();
    const Snapshot start = world.snapshot();
    const auto hash = world.hash();
    const auto watcher = world.local().player()->add<Watcher>();
    CHECK(world.hash() == hash);
    CHECK_FALSE(world.player()->get<Watcher>());
    CHECK_FALSE(world.fork().local().player()->get<Watcher>());

    world.entities().spawn<Pebble>();
    world.restore(start);
    CHECK(watcher->notified == 1);
    world.tick({.right = true});
    CHECK(watcher->notified == 2);
}

} // namespace steeple::test::snapshot_test
