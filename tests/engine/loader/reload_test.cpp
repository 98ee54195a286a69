#include "support/one_of.hpp"
#include "support/reload_fixture.hpp"
#include "support/room.hpp"

#include <steeple/migration.hpp>

#include <catch2/catch.hpp>

#include <fstream>

#include <malloc.h>

namespace steeple::test::reload_test {
using namespace std::chrono_literals;
using Catch::Contains;

namespace {

/// Ten ticks into a game with the plain counter.
struct Started : ReloadFixture {
    Started() {
        put("counter.so", counter_build({"STATE_VERSION=1"}));
        start();
        play(10);
    }
    /// Either in the running game, or between two.
    std::string change_to(const std::vector<std::string>& definitions, bool live) {
        if (live) return rebuild("counter.so", counter_build(definitions));
        put("counter.so", counter_build(definitions));
        start();
        return messages();
    }
};

std::string faster() { return counter_build({"STATE_VERSION=1", "STRIDE=100"}); }

std::size_t mapped_copies_of(const std::string& file) {
    std::ifstream maps{"/proc/self/maps"};
    std::size_t count = 0;
    for (std::string line; std::getline(maps, line);)
        if (line.find(file) != std::string::npos && line.find("r-xp") != std::string::npos) ++count;
    return count;
}

} // namespace

TEST_CASE("a rebuilt mod takes over in mid-jump with its state, and marks the run") {
    Started shop;
    shop.play(30, {.jump = true});
    shop.play(5);
    REQUIRE_FALSE(shop.session->world().player()->body().grounded);
    REQUIRE_FALSE(shop.session->marks().any());
    World expected = shop.session->world().fork();

    shop.put("counter.so", faster());
    CHECK(shop.watch() == "Mod 'counter' is reloaded.\n");
    shop.play(3);
    hold(expected, {}, 3);
    CHECK(shop.count() == 345);
    CHECK(shop.session->world().player()->body().position == expected.player()->body().position);
    CHECK(shop.session->marks().rule_modded);
    CHECK(shop.mod().reloads == 1);

    shop.session->rewind(2);
    CHECK(shop.count() == 145);
    shop.session->new_run();
    shop.play(1);
    CHECK(shop.count() == 100);
}

TEST_CASE("a file that is written again with the same bytes changes nothing") {
    Started shop;
    CHECK(shop.rebuild("counter.so", read_file(shop.mods / "counter.so")).empty());
    CHECK_FALSE(shop.session->marks().any());
}

TEST_CASE("a library that is overwritten in place, slowly, runs as it was until it is whole") {
    Started shop;
    const std::string bytes = faster();
    // Without truncation the file has its full length, and sound tables, all the while.
    std::ofstream file{shop.mods / "counter.so", ONE_OF(std::ios::trunc, std::ios::in) | std::ios::binary};
    const std::size_t part = bytes.size() / 3 + 1;
    for (std::size_t at = 0; at < bytes.size(); at += part) {
        file << bytes.substr(at, part) << std::flush;
        CHECK(shop.watch(350ms).empty());
        shop.play(1);
    }
    CHECK(shop.count() == 13);
    file.close();
    CHECK_THAT(shop.watch(), Contains("reloaded"));
    shop.play(1);
    CHECK(shop.count() == 113);
}

TEST_CASE("a broken rebuild leaves the old build running, and holds up no other mod") {
    const auto [bytes, cause] = ONE_FROM(Table<std::string, std::string>{
        {"not a library", "not a shared library"},
        {faster().substr(0, 5000), "cut off"},
        {counter_build({"IN_LOAD=abort()"}), "while it is being loaded"},
        {counter_build({"IN_LOAD=exit(0)"}), "while it is being loaded"},
        {counter_build({"IN_SETUP=*nowhere = 1"}), "its setup crashed"},
        {counter_build({R"(NEEDS="absent")"}), "'absent'"},
        {counter_build({"IN_MIGRATE=abort()"}), "while taking on its state"},
    });
    Started shop;
    CHECK_THAT(shop.rebuild("counter.so", bytes), Contains("Mod 'counter': the old build goes on") && Contains(cause));
    CHECK_FALSE(shop.session->marks().any());
    CHECK(shop.rebuild("other.so", counter_build({R"(ID="other")"})) == "Mod 'other' is loaded.\n");
    shop.play(1);
    CHECK(shop.count() == 11);

    CHECK_THAT(shop.rebuild("counter.so", faster()), Contains("reloaded"));
    shop.play(1);
    CHECK(shop.count() == 111);
}

TEST_CASE("a mod that was switched off comes back when it is rebuilt, with its state and its dependants") {
    ReloadFixture shop;
    shop.put("counter.so", counter_build({"IN_TICK=abort()"}));
    shop.put("fan.so", counter_build({R"(ID="fan")", R"(NEEDS="counter")"}));
    shop.start();
    shop.play(200);
    shop.rebuild("other.so", counter_build({R"(ID="other")"}));
    CHECK(shop.session->world().mods().size() == 1);
    CHECK(shop.mod().status.state == ModState::failed);
    CHECK_THAT(shop.mod().status.reason, Contains("'counter.step' crashed"));

    shop.rebuild("counter.so", counter_build());
    shop.play(1);
    CHECK(shop.count() == 150);
    CHECK(shop.step("fan"));
    CHECK(shop.session->mod_failures().empty());
}

TEST_CASE("a mod that is dropped in, disabled or enabled during play comes and goes") {
    ReloadFixture shop;
    shop.start();
    shop.put("folder/counter.so", counter_build());
    CHECK(shop.watch() == "Mod 'counter' is loaded.\n");
    shop.play(4);
    save_mod_choice(shop.data.path(), "counter", false);
    CHECK_THAT(shop.watch(), Contains("switched off"));
    CHECK_FALSE(shop.step());
    save_mod_choice(shop.data.path(), "counter", true);
    shop.watch();
    CHECK(shop.count() == 4);

    std::filesystem::remove_all(shop.mods / "folder");
    CHECK_THAT(shop.watch(), Contains("its file is gone"));
    CHECK(shop.count() == 4);
}

TEST_CASE("a reload reaches both a file's playback and the live run that waits behind it") {
    Started shop;
    shop.session->play(write_file(shop.data / "inputs.tas", "20\n"));
    shop.play(5);
    shop.rebuild("counter.so", faster());
    shop.play(1);
    CHECK(shop.count() == 105);
    shop.session->stop_playing();
    shop.play(1);
    CHECK(shop.count() == 110);
}

TEST_CASE("a hundred reloads leave one library loaded, and no more memory in use") {
    Started shop;
    const std::array builds{faster(), read_file(shop.mods / "counter.so")};
    const std::size_t others = mapped_copies_of("counter.so") - 1;
    const auto reload = [&](int times) {
        for (int i = 0; i < times; ++i) {
            shop.rebuild("counter.so", builds.at(i % 2));
            shop.play(1);
        }
        shop.session->flush();
        return mallinfo2().uordblks;
    };
    const std::size_t before = reload(10);
    CHECK(reload(100) < before + 32768);
    CHECK(shop.mod().reloads == 110);
    CHECK(shop.count() == 10 + 55 * 101);
    CHECK(mapped_copies_of("counter.so") == others + 1);
}

TEST_CASE("a library that cannot be unloaded is reloaded all the same, and migrates in C++") {
    ReloadFixture shop;
    shop.put("purse.so", test_library("purse_1"));
    shop.start();
    for (int i = 0; i < 3; ++i) shop.session->world().events().emit("purse.earn");
    shop.rebuild("purse.so", test_library("purse_2"));
    REQUIRE(mapped_copies_of("purse.so") == 2);
    shop.session->world().events().emit("purse.earn");
    const SavedState state = shop.session->world().save_state();
    const auto purse = std::ranges::find(state.objects, "purse", &SavedObject::name);
    REQUIRE(purse != state.objects.end());
    CHECK(purse->fields.at(0).values.at(0) == 301);
    CHECK_THROWS_WITH(Migration{shop.session->world()}.objects(), Contains("only during"));
}

TEST_CASE("another state version is migrated once, by a reload or by a save") {
    Started shop;
    const std::vector<std::string> second{"STATE_VERSION=2", "AS_FLOAT",
                                          "IN_MIGRATE=convert(self, old_version, STEEPLE_FIELD_I32)"};
    CHECK_THAT(shop.change_to(second, ONE_OF(true, false)), !Contains("reset"));
    shop.play(1);
    shop.start();
    CHECK(shop.step()->field<float>("count") == 1011);
    CHECK(shop.step()->field<std::int32_t>("ticks") == 11);
}

TEST_CASE("state that cannot be migrated is reset with a message, and never misread") {
    using Definitions = std::vector<std::string>;
    const auto [definitions, cause] = ONE_FROM(Table<Definitions, std::string>{
        {Definitions{"AS_FLOAT", "STATE_VERSION=2"}, "from 1 to 2"},
        {Definitions{"AS_FLOAT", "STATE_VERSION=1"}, "'count' of 'counter.step' has changed its type"},
        {Definitions{"AS_FLOAT", "IN_MIGRATE=convert(self, old_version, STEEPLE_FIELD_F32)"}, "had another type"},
    });
    Started shop;
    CHECK_THAT(shop.change_to(definitions, ONE_OF(true, false)),
               Contains("the state of mod 'counter' was reset") && Contains(cause));
    CHECK(shop.step()->field<float>("count") == 0);
    CHECK(shop.step()->field<std::int32_t>("ticks") == 0);
    CHECK(shop.session->world().ticks() == 10);
}

TEST_CASE("a save opens without a mod's library, and its data is there to be migrated when a later build returns") {
    Started shop;
    std::filesystem::remove(shop.mods / "counter.so");
    shop.start();
    CHECK_THAT(shop.messages(), Contains("kept for its return"));
    shop.play(40);
    shop.change_to({"STATE_VERSION=2", "IN_MIGRATE=convert(self, old_version, STEEPLE_FIELD_I32)"}, false);
    CHECK(shop.session->world().ticks() == 50);
    CHECK(shop.count() == 1010);
}

TEST_CASE("a name still resolves once another mod has replaced its step or its node") {
    ReloadFixture shop;
    shop.put("first.so", test_library("anchors_1"));
    shop.put("second.so", test_library("anchors_2"));
    shop.start();
    REQUIRE(shop.messages().empty());
    const World& world = shop.session->world();
    const std::vector<std::string> steps = step_names(player_body(world));
    CHECK(std::ranges::find(steps, "second.drift") - std::ranges::find(steps, "first.no_gravity") == 1);
    CHECK(world.player()->get<BehaviourTreeComp>()->at("first.no_walk")->parent()->name() == "second.around");
}

} // namespace steeple::test::reload_test
