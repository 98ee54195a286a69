#include "support/one_of.hpp"
#include "support/room.hpp"

#include <steeple/steeple.hpp>

#include <catch2/catch.hpp>
#include <fmt/format.h>

#include <random>

namespace steeple::test::switches_test {

TEST_CASE("switches are restored, forked and saved, whatever else has changed") {
    std::mt19937 random{ONE_OF(1U, 2U, 3U)};
    World world = Room{}.world();
    std::vector<Ref<Object>> switchable;
    for (int i = 0; i < 4; ++i) {
        const auto entity = world.entities().spawn();
        const auto body = entity->add<BodyComp>();
        switchable.insert(switchable.end(), {entity, body, body->steps()[static_cast<std::size_t>(i) * 3]});
    }
    struct Moment {
        Snapshot snapshot;
        std::uint64_t now, next;
    };
    std::vector<Moment> moments;
    for (int i = 0; i < 60; ++i) {
        if (const auto& it = switchable[random() % switchable.size()]) it->set_enabled(!it->enabled());
        if (i % 20 == 10) world.entities().spawn()->set_enabled(false);
        if (i == 45) switchable.front()->destroy();
        Moment& moment = moments.emplace_back(Moment{world.snapshot(), world.hash(), 0});
        world.tick();
        moment.next = world.hash();
    }
    std::ranges::shuffle(moments, random);
    for (const Moment& moment : moments) {
        world.restore(moment.snapshot);
        World loaded = Room{}.world();
        loaded.load_state(world.save_state());
        CHECK((world.hash() == moment.now && loaded.hash() == moment.now && world.fork().hash() == moment.now));
        world.tick();
        CHECK(world.hash() == moment.next);
    }
}

TEST_CASE("a switch changes the structure's version, and so does restoring it") {
    World world = Room{}.world();
    const Snapshot before = world.snapshot();
    const std::uint64_t& version = *world.c_world()->structure_version;
    const std::uint64_t first = version;
    world.player()->set_enabled(false);
    const std::uint64_t second = version;
    world.restore(before);
    CHECK((first < second && second < version && world.player()->enabled()));
}

} // namespace steeple::test::switches_test
