#include "support/room.hpp"

#include <catch2/catch.hpp>

namespace steeple::test::mod_setup_test {
using Catch::Contains;

namespace {

struct HalfDone : Mod {
    void setup() override {
        world().tunables().set("gravity", 0);
        player_body(world())->remove("apply_gravity");
        throw std::runtime_error{"no cheese"};
    }
};

/// Uses the C tables as a careless C mod would, without looking at `error`.
struct Careless : Mod {
    void setup() override { c_world()->rules->set_tunable(c_world(), "gravty", 1); }
};

struct Tally : Mod {
    State<std::int32_t> setups{*this, "setups"};
    State<std::int32_t> jumps{*this, "jumps"};
    void setup() override {
        ++*setups;
        listen(event::jump);
    }
    void on_event(const Event& /*event*/) override { ++*jumps; }
};

struct Prodder : OutputBehaviour {
    static constexpr auto kind = "spy.prodder";
    Sibling<BodyComp> body{*this};
    State<float> seen{*this, "seen"};
    void update(float /*step*/) override {
        *seen = body->position.x;
        body->position.x = 0;
        static_cast<void>(world().random(10));
        world().events().emit(event::jump, world().player());
    }
};

struct Spy : Mod {
    void setup() override {
        world().player()->add<Prodder>();
        const auto shadow = world().entities().spawn("shadow");
        shadow->add<BodyComp>();
        add_tree(shadow, nodes::random_selector(nodes::wait(1), nodes::wait(2)));
        make_actor(world(), "idler", {{"main", nodes::wait(5)}});
    }
};

template <int deed>
struct Trespasser : Mod {
    void setup() override {
        const auto player = world().player();
        if (deed == 0) player_body(world())->remove("apply_gravity");
        if (deed == 1) world().tunables().set("gravity", 0);
        if (deed == 2) player->set_position({0, 0});
        if (deed == 3) player->template get<Theater>()->find("charge")->perform();
        if (deed == 4) player->template add<BodyComp>();
        if (deed == 5) player->destroy();
        if (deed == 6) world().terrain().define_block({"trespasser.wall", {9, 9, 9}, trait::solid});
    }
};

} // namespace

TEST_CASE("a mod whose setup fails leaves no trace") {
    World world = Room{}.world(
        {.mods = {mod_from_class<HalfDone>({.id = "half"}), mod_from_class<Careless>({.id = "careless"})}});
    CHECK(world.hash() == Room{}.world().hash());
    CHECK(world.mods().empty());
    REQUIRE(world.mod_failures().size() == 2);
    CHECK(world.mod_failures()[0].id == "half");
    CHECK(world.mod_failures()[0].reason == "no cheese");
    CHECK_THAT(world.mod_failures()[1].reason, Contains("Did you mean 'gravity'?"));
}

TEST_CASE("each world has its own instance of a mod, and a fork does not set it up again") {
    World world = Room{}.world({.mods = {mod_from_class<Tally>({.id = "tally"})}});
    World fork = world.fork();
    hold(fork, {.jump = true}, 40);
    CHECK(*fork.entities().find<Tally>()->jumps == 1);
    CHECK(*fork.entities().find<Tally>()->setups == 1);
    CHECK(*world.entities().find<Tally>()->jumps == 0);
}

TEST_CASE("an observer sees everything and changes no hash") {
    World plain = Room{}.world();
    World watched = Room{}.world({.mods = {mod_from_class<Spy>({.id = "spy", .category = ModCategory::observer})}});
    REQUIRE(watched.mod_failures().empty());
    for (int i = 0; i < 100; ++i) {
        for (World* world : {&plain, &watched}) {
            world->tick({.right = true, .jump = i > 20});
            if (i == 50) world->entities().spawn();
        }
        REQUIRE(watched.hash() == plain.hash());
    }
    CHECK(*watched.local().player()->get<Prodder>()->seen == plain.player()->position().x);
    CHECK(watched.entities().all().size() == plain.entities().all().size());
}

TEMPLATE_TEST_CASE_SIG("an observer's writes are refused", "", ((int deed), deed), 0, 1, 2, 3, 4, 5, 6) {
    const World world = Room{}.world(
        {.mods = {mod_from_class<Trespasser<deed>>({.id = "trespasser", .category = ModCategory::observer})}});
    REQUIRE(world.mod_failures().size() == 1);
    CHECK_THAT(world.mod_failures()[0].reason, Contains("is an observer"));
}

TEST_CASE("tables can be asked for by name and version") {
    const World world;
    steeple_world* plain = world.c_world();
    CHECK(plain->find_table(plain, "steeple.acts", 1) == plain->acts);
    CHECK(plain->find_table(plain, "steeple.acts", 2) == nullptr);
    CHECK(plain->find_table(plain, "steeple.weather", 1) == nullptr);
}

} // namespace steeple::test::mod_setup_test
