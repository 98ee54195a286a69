#include "support/room.hpp"

#include <catch2/catch.hpp>

namespace steeple::test::recipes_test {
using Catch::Contains;

namespace {

class Scaled : public Component {
public:
    static constexpr auto kind = "test.scaled";
    explicit Scaled(int scale) : scale_{scale} {}
    void update(float /*step*/) override { *total += scale_; }
    State<std::int32_t> total{*this, "total"};

private:
    int scale_;
};

struct Pocket {
    bool open = false;
    double weight = 0; // leaves padding after `open`
    std::array<Vec2, 2> corners{};
    void list_fields(FieldList& list) const {
        list.add("open", open);
        list.add("weight", weight);
        list.add("corners", corners);
    }
};

struct Bag : Component {
    static constexpr auto kind = "test.bag";
    State<Pocket> pocket{*this, "pocket"};
};

struct TwoOfOneName : Component {
    static constexpr auto kind = "test.twice";
    State<float> first{*this, "x"};
    State<float> second{*this, "x"};
};

struct UsesWorldTooSoon : Component {
    static constexpr auto kind = "test.hasty";
    UsesWorldTooSoon() { static_cast<void>(world().clock()); }
};

struct Misspelt : Component {
    static constexpr auto kind = "test.misspelt";
    Tunable gravity{*this, "gravty"};
};

} // namespace

TEST_CASE("one name means one recipe") {
    World world;
    const auto first = world.entities().spawn()->add<Scaled>(2);
    const auto second = world.entities().spawn()->add<Scaled>(2);
    CHECK_THROWS_WITH(world.entities().spawn()->add<Scaled>(3), Contains("'test.scaled' is already defined"));
    world.tick();
    CHECK(*first->total == 2);
    CHECK(*second->total == 2);
}

TEST_CASE("a recipe that cannot be built says why and leaves nothing") {
    World world;
    const auto entity = world.entities().spawn();
    CHECK_THROWS_WITH(entity->add<TwoOfOneName>(), Contains("test.twice") && Contains("two fields named 'x'"));
    CHECK_THROWS_WITH(entity->add<UsesWorldTooSoon>(), Contains("test.hasty") && Contains("constructor"));
    CHECK_THROWS_WITH(entity->add<Misspelt>(), Contains("'gravty'") && Contains("Did you mean 'gravity'?"));
    CHECK_THROWS_WITH(entity->add_kind("steeple.thaeter"), Contains("Did you mean 'steeple.theater'?"));
    CHECK(entity->get_all().empty());
    CHECK_NOTHROW(world.tick());
}

TEST_CASE("a hash sees every named field and no padding") {
    World world;
    const auto bag = world.entities().spawn()->add<Bag>();
    const auto before = world.hash();
    reinterpret_cast<unsigned char*>(&*bag->pocket)[3] = 0xAB;
    CHECK(world.hash() == before);
    bag->field<float>("pocket.corners.1.y") = 4;
    CHECK(bag->pocket->corners[1].y == 4);
    CHECK(world.hash() != before);
    CHECK_THROWS_WITH(bag->field<float>("pocket.weight"), Contains("another type"));
    CHECK_THROWS_WITH(bag->field<double>("pocket.wieght"), Contains("Did you mean 'pocket.weight'?"));
}

TEST_CASE("tunables are checked, and their values are state") {
    World world;
    world.tunables().declare({"test.power", 2, "", 0, 5});
    const Snapshot before = world.snapshot();
    world.tunables().set("test.power", 4);
    CHECK(world.fork().tunables().get("test.power") == 4);
    world.restore(before);
    CHECK(world.tunables().get("test.power") == 2);

    CHECK_THROWS_WITH(world.tunables().set("test.power", 6), Contains("from 0 to 5"));
    CHECK_THROWS_WITH(world.tunables().set("test.power", NAN), Contains("from 0 to 5"));
    CHECK_THROWS_WITH(world.tunables().set("slope.classic", 2), Contains("true or false"));
    CHECK_THROWS_WITH(world.tunables().declare({"gravity", 1}), Contains("already declared by 'steeple'"));
    world.tick();
    CHECK_THROWS_WITH(world.tunables().declare({"test.late", 1}), Contains("before the first tick"));
}

TEST_CASE("a child's transform is relative to its parent") {
    World world;
    const auto parent = world.entities().spawn("parent");
    const auto child = parent->children().spawn("child");
    parent->set_transform({{100, 50}, 1.57079633F, {2, 2}});
    child->set_position({10, 0});
    CHECK(child->world_transform().position.x == Approx(100));
    CHECK(child->world_transform().position.y == Approx(70));
    CHECK(world.entities().find("child") == child);
    CHECK_THROWS_WITH(parent->set_parent(child), Contains("inside it"));
    child->set_parent({});
    CHECK(child->world_transform().position == Vec2{10, 0});
}

TEST_CASE("disabling an entity stops everything under it") {
    World world;
    const auto parent = world.entities().spawn();
    const auto counter = parent->children().spawn()->add<Scaled>(1);
    parent->set_enabled(false);
    world.tick();
    CHECK(*counter->total == 0);
    parent->set_enabled(true);
    world.tick();
    counter->set_enabled(false);
    world.tick();
    CHECK(*counter->total == 1);
}

TEST_CASE("entities nest only so deep") {
    World world;
    auto entity = world.entities().spawn();
    const auto nest = [&] {
        for (int i = 0; i < 600; ++i) entity = entity->children().spawn();
    };
    CHECK_THROWS_WITH(nest(), Contains("at most 512 deep"));
}

TEST_CASE("events reach the subject's listeners and then the world's") {
    World world;
    std::string heard;
    const auto bell = world.entities().spawn("bell");
    world.events().on("test.anywhere", "ring", [log = &heard](const Event&) { *log += "world "; });
    const auto near = world.events().on("test.near", "ring", bell, [log = &heard](const Event&) { *log += "bell "; });
    world.events().emit("ring", bell);
    world.events().emit("knock", bell);
    near->destroy();
    world.events().emit("ring", bell);
    CHECK(heard == "bell world world ");
    REQUIRE(world.emitted().size() == 3);
    CHECK(world.emitted()[1].name.text == std::string{"knock"});
    world.tick();
    CHECK(world.emitted().empty());
}

TEST_CASE("a listener that echoes twice is cut off and reported") {
    World world;
    world.events().on("test.echo", "echo", [](const Event& event) {
        event.world().events().emit("echo");
        event.world().events().emit("echo");
    });
    world.events().emit("echo");
    const auto reports = world.take_reports();
    REQUIRE(reports.size() == 1);
    CHECK_THAT(reports[0], Contains("'echo'") && Contains("nested"));
}

} // namespace steeple::test::recipes_test
