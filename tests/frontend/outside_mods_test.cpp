#include "shell_fixture.hpp"
#include "support/mod_folder.hpp"
#include "support/one_of.hpp"
#include "support/room.hpp"
#include "support/says.hpp"

#include <steeple/input.hpp>
#include <steeple/items.hpp>
#include <steeple/menus.hpp>
#include <steeple/outside.hpp>
#include <steeple/steeple.hpp>
#include <steeple/text.hpp>
#include <steeple/tick_events.hpp>
#include <steeple/verify.hpp>

#include <catch2/catch.hpp>
#include <fmt/format.h>

#include <thread>

namespace steeple::test::outside_mods_test {

namespace fs = std::filesystem;
namespace {

struct Asker : Mod {
    void setup() override {
        listen(event::tick_end);
        listen("asker.reply");
        Menus{world()}.add_page({"asker.page"}, "Slots", [](const MenuPage& page) {
            const Outside outside{page.world()};
            if (page.action("Keep")) outside.save_slot("mine");
            for (const std::string& slot : outside.slots())
                if (page.action(slot)) outside.load_slot(slot);
        });
    }
    void on_event(const Event& event) override {
        if (event.is("asker.reply"))
            Items{world()}.add("asker.sum", static_cast<int>(event.value) + 10);
        else if (world().ticks() == 5)
            Texts{world()}.ask({"Tea?", "Host"}, {"No", "Yes"}, "asker.reply");
    }
};

struct Painter : Mod {
    void setup() override {
        Drawing{world()}.define_image("green", 13 * 20, std::vector<Rgba>(13 * 20 * 20, {0, 255, 0}));
        Drawing{world()}.add_layer({"painter.layer"}, Space::world, [](const Frame& frame) {
            frame.flip_view(Flip::both);
            frame.dress_player("green");
            frame.text({200, 100}, "Readable", {.colour = {244, 236, 220}, .upright = true});
            frame.text({200, 150}, "Backward", {.colour = {244, 236, 220}});
        });
    }
};

struct Fixture : ShellFixture {
    int count(std::uint32_t colour) {
        Canvas canvas = shell->draw();
        int found = 0;
        canvas.for_each_pixel(canvas.area(), [&](int, int, Pixel& pixel) { found += pixel == rgb(colour) ? 1 : 0; });
        return found;
    }
    bool comes_to_show(std::uint32_t colour) {
        for (int i = 0; i < 3000 && count(colour) == 0; ++i, wait(1))
            std::this_thread::sleep_for(std::chrono::milliseconds{10});
        return count(colour) > 0;
    }
};

} // namespace

TEST_CASE_METHOD(Fixture, "a question stops the game, and its answer is recorded") {
    own_mods = {mod_from_class<Asker>({.id = "asker"})};
    start();
    wait(40);
    CHECK((page() == "Host" && now() == 5));
    const bool backs_out = ONE_OF(false, true);
    backs_out ? tap({"Escape"}) : choose({"Yes"});
    wait(5);
    session->play(session->write_replay(folder.path()));
    wait(30);
    CHECK((page() == "play" && Items{session->world()}.count("asker.sum") == (backs_out ? 9 : 11)));
}

TEST_CASE_METHOD(Fixture, "a mod's page saves and loads a named slot") {
    own_mods = {mod_from_class<Asker>({.id = "asker"})};
    start();
    tap({"Escape"});
    choose({"Slots", "Keep", "mine"});
    wait(1);
    CHECK(session->practising());
    CHECK(page() == "play");
}

TEST_CASE_METHOD(Fixture, "an upright label reads in a flipped view, and the hero takes a mod's frames") {
    own_mods = {mod_from_class<Painter>({.id = "painter", .category = ModCategory::observer})};
    start();
    CHECK((reads("Readable") && !reads("Backward")));
    CHECK(count(0x00FF00) == 400);
}

TEST_CASE_METHOD(Fixture, "a folder of assets is a mod, which reloads at once and costs no record") {
    fs::create_directories(folder / "mods");
    start();
    wait(10);
    fs::copy(source_dir() / "examples/mods/frost_skin", folder / "mods/Frost", fs::copy_options::recursive);
    REQUIRE(comes_to_show(0x58A8E8));
    std::string hero = read_file(folder / "mods/Frost/assets/hero.txt");
    write_file(folder / "mods/Frost/assets/hero.txt", hero.replace(hero.find("58a8e8"), 6, "123456"));
    CHECK(comes_to_show(0x123456));
    CHECK_FALSE(session->marks().any());
    session->seek(0);
    CHECK(now() == 0);
    tap({"Escape"});
    choose({"Mods"});
    CHECK((reads("Frost skin") && reads("Open the mods folder")));

    write_file(folder / "mods/Frost/assets/hero.txt", "[oops");
    start();
    CHECK(count(0xE8433F) > 0);
}

TEST_CASE("a mod with no code is named after its folder or zip, and a bad mod.json is explained") {
    const TestMods mods;
    write_file(mods / "Loud Jump/Assets/sounds/jump.wav", "");
    write_file(mods / "bad/mod.json", R"({"verison": "1"})");
    write_file(mods / "source/CMakeLists.txt", "");
    write_file(mods / "source/assets/a.png", "");
    CHECK(ids_of(mods.load()) == std::vector<std::string>{"loud_jump"});
    CHECK(status_of(mods.load(), "loud_jump").name == "Loud Jump");
    CHECK_THAT(status_of(mods.load(), "bad").reason, says({"mod.json", "Did you mean 'version'"}));
}

TEST_CASE_METHOD(Fixture, "the mouse plays, and its replay verifies") {
    install("mouse_control");
    start();
    shell->handle(host::PointerMoved{{20, 100}});
    shell->handle(host::Click{host::MouseButton::left, {20, 100}, true});
    wait(20);
    shell->handle(host::Click{host::MouseButton::left, {20, 100}, false});
    wait(60);
    CHECK((progress().jumps == 1 && body().position.x < 150));
    const Verification result =
        verify(session->world().level(), {session->mods()}, load_inputs(session->write_replay(folder.path())));
    CHECK((!result.divergence && result.hashes > 0));
}

TEST_CASE_METHOD(Fixture, "a landing shakes the pad, and playback does not") {
    install("rumble");
    start();
    plug_in(xbox_pad);
    const bool is_played = ONE_OF(false, true);
    if (!is_played) session->play(parse_inputs("10,J\n70"));
    hold("Space", 10);
    wait(60);
    shell->shake(*pads);
    CHECK((pad->strongest_rumble > 0) == is_played);
}

} // namespace steeple::test::outside_mods_test
