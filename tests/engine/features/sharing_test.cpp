// Items and services, and the whole of a mod in plain C.
#include "scripted_mod.hpp"
#include "shop_mod.h"
#include "support/room.hpp"
#include "support/says.hpp"

#include <steeple/input.hpp>
#include <steeple/items.hpp>
#include <steeple/services.hpp>

namespace steeple::test::sharing_test {
namespace {

struct Counting {
    std::uint32_t size;
    int (*next)(void* self);
};

class Counter final : public Mod {
    static int next(void* self) { return ++*Services::provider<Counter>(self).count_; }
    void setup() override {
        static constexpr Counting table{sizeof table, next};
        Services{world()}.offer({.name = "counter.next", .version = 2, .table = &table});
    }
    State<std::int32_t> count_{*this, "count"};
};

int next_in(const WorldView& world) {
    const auto counter = Services{world}.find<Counting>("counter.next", 2);
    return counter->next(counter.self);
}

} // namespace

TEST_CASE("items count from 0, stay in range and are listed by name") {
    const World world;
    const Items items{world};
    const std::uint64_t hash = world.hash();
    CHECK(items.set("a.none", 0));
    CHECK(world.hash() == hash);
    CHECK((items.add("b.coins", 3) && items.set_flag("a.door") && items.add("c.gone") && items.add("c.gone", -1)));
    CHECK_FALSE(items.add("b.coins", -4));
    CHECK_FALSE(items.add("b.coins", INT32_MAX));
    CHECK(items.list() == std::vector<Item>{{"a.door", 1}, {"b.coins", 3}});
    CHECK_THROWS_WITH(items.add(""), says({"needs a name"}));
    CHECK_THROWS_WITH(items.veto(), says({"no change to veto"}));
}

TEST_CASE("a change of an item is announced, and may be vetoed") {
    const World world;
    world.events().on("test.purse", event::item_changing, [](const Event& event) {
        if (Items::change(event).after > 5) Items{event.world()}.veto();
    });
    std::vector<std::string> heard;
    world.events().on("test.ledger", event::item_changed, [&heard](const Event& event) {
        const steeple_item_change& change = Items::change(event);
        heard.push_back(change.name.text + std::to_string(change.before) + std::to_string(change.after));
    });
    const Items items{world};
    CHECK(items.add("coins", 4));
    CHECK_FALSE(items.add("coins", 2));
    CHECK(items.add("coins", 1));
    CHECK(heard == std::vector<std::string>{"coins04", "coins45"});
}

TEST_CASE("an observer can neither change an item nor veto") {
    const auto thief = scripted(
        "thief", [](WorldView world) { Items{world}.add("coins"); }, ModCategory::observer);
    const auto censor = scripted(
        "censor",
        [](WorldView world) {
            world.events().on("censor.no", event::item_changing, [](const Event& it) { Items{it.world()}.veto(); });
        },
        ModCategory::observer);
    World world{WorldOptions{.mods = {thief, censor}}};
    CHECK_THAT(world.mod_failures().at(0).reason, says({"is an observer"}));
    CHECK(Items{world}.add("coins"));
    CHECK_THROWS_WITH(world.tick(), says({"censor", "may not veto"}));
}

TEST_CASE("items are restored, forked and saved, and outlive a change of mods") {
    const auto gift = scripted("gift", [](WorldView world) { Items{world}.add("coins", 5); });
    World world;
    const Snapshot empty = world.snapshot();
    Items{world}.add("coins", 3);
    const World fork = world.fork();
    const SavedState saved = world.save_state();
    world.restore(empty);
    CHECK(Items{world}.list().empty());
    CHECK(Items{fork}.count("coins") == 3);
    world.load_state(saved);
    CHECK(world.hash() == fork.hash());

    World gifted{WorldOptions{.mods = {gift}}};
    gifted.load_state(saved);
    CHECK(Items{gifted}.list() == std::vector<Item>{{"coins", 8}});
    CHECK(Items{gifted}.add("coins", -7));
    World again{WorldOptions{.mods = {gift}}};
    again.load_state(gifted.save_state());
    CHECK(Items{again}.count("coins") == 1);
}

TEST_CASE("a service reaches the provider of the caller's own world") {
    const WorldOptions options{.mods = {mod_from_class<Counter>({.id = "counter"}),
                                        scripted("user", [](WorldView world) { next_in(world); })}};
    World world{options};
    const Snapshot start = world.snapshot();
    CHECK(next_in(world) == 2);
    const World fork = world.fork();
    CHECK(next_in(fork) == 3);
    CHECK(next_in(fork) == 4);
    World loaded{options};
    loaded.load_state(fork.save_state());
    CHECK(next_in(loaded) == 5);
    CHECK(next_in(world) == 3);
    world.restore(start);
    CHECK(next_in(world) == 2);
    CHECK_FALSE(Services{world}.find<Counting>("counter.next", 1));
    CHECK_THROWS_WITH(next_in(World{}), says({"no mod offers"}));
}

TEST_CASE("services do not carry changes between observers and the simulation") {
    const auto user = [](WorldView world) { next_in(world); };
    const auto failure_of = [](const WorldOptions& options) { return World{options}.mod_failures().at(0).reason; };
    const ModCode counter = mod_from_class<Counter>({.id = "counter"});
    const ModCode watcher = mod_from_class<Counter>({.id = "watcher", .category = ModCategory::observer});
    CHECK_THAT(failure_of({.mods = {counter, scripted("user", user, ModCategory::observer)}}), says({"read-only"}));
    CHECK_THAT(failure_of({.mods = {watcher, scripted("user", user)}}), says({"no mod offers"}));
    CHECK_THAT(failure_of({.mods = {counter, watcher}}), says({"already offered by 'counter'"}));
}

TEST_CASE("a mod in plain C has level data, a setting, a button, a filter, items and a service") {
    Room room;
    room.level.mod_data["shop"] = R"({"purse": 4})";
    const WorldOptions options{.mods = {{shop_mod(), nullptr}}};
    World world = room.world(options);
    REQUIRE(world.mod_failures().empty());
    const Items items{world};

    world.tick({.jump = true, .extra = Input{world}.mask("buy")});
    CHECK_FALSE(world.buttons().jump);
    CHECK(items.list() == std::vector<Item>{{"shop.coins", 1}, {"shop.hats", 1}});
    REQUIRE(Input{world}.post("shop.gift", 20, "shop.coins"));
    world.tick();
    const auto till = Services{world}.find<shop_till>("shop.till");
    CHECK(till->buy(till.self));
    CHECK_FALSE(till->buy(till.self));
    CHECK(items.count("shop.hats") == 2);

    const InputFile inputs = parse_inputs("3,J,+buy\n!shop.gift,9,\"shop.coins\"\n2\n50,R,+buy\n");
    const Verification result = verify(world.level(), options, inputs);
    CHECK((result.ticks == 55 && !result.divergence && result.notes.empty()));
}

} // namespace steeple::test::sharing_test
