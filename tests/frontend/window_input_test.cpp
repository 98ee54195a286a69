// Keys and pads, as they reach the game through a real window.
#include "frontend/input/key_names.hpp"
#include "frontend/on_screen.hpp"
#include "frontend/window/options.hpp"
#include "support/one_of.hpp"

#include <csignal>

namespace steeple::test::window_input_test {
namespace {

/// Its floor is high enough that the notice about a partial settings.json does not hide the hero.
struct OnHighFloor : OnScreen {
    OnHighFloor() { write_file(level / "level.txt", floors_map(2, std::string(screen_columns, '#'))); }
};

} // namespace

TEST_CASE_METHOD(OnScreen, "a tap between two frames is not lost", "[window]") {
    launch();
    // While the program is stopped, the press and the release cannot reach it in different frames.
    kill(game->id(), SIGSTOP);
    desktop.xdotool("keydown space sleep 0.01 keyup space");
    kill(game->id(), SIGCONT);
    walk_right(12);
    quit();
    CHECK(saved().world().player()->progress().jumps == 1);
}

TEST_CASE_METHOD(OnScreen, "losing the focus stops the game and lets go of the keys", "[window]") {
    launch();
    desktop.xdotool("keydown Right");
    REQUIRE(sees([&](Box hero) { return hero.x > start.x + 6; }));
    desktop.focus(false);
    REQUIRE(reads("Paused", 2));
    desktop.xdotool("keyup Right");
    desktop.focus(true);
    desktop.xdotool("key Return keydown Left");
    CHECK(sees([&](Box hero) { return hero.x < start.x - 12; }));
}

TEST_CASE_METHOD(OnScreen, "a mod's button is pressed by the key that it is bound to", "[window]") {
    install("dash");
    const std::string key = ONE_OF("x", "Shift_L");
    if (key != "x") write_file(folder / "data" / "settings" / "dash.json", R"({"keys": {"dash": "LeftShift"}})");
    launch();
    desktop.xdotool("key " + key);
    CHECK(sees([&](Box hero) { return hero.x == start.x + 60; }));
    quit();
}

TEST_CASE_METHOD(OnHighFloor, "other layouts play by position where SFML can, and can rebind a shortcut anywhere",
                 "[window]") {
    // xdotool takes a number for the X server's code of a key. These are where a US keyboard has A, Q and ].
    const std::string at_a = "38", at_q = "24", at_bracket = "35";
    const auto [layout, letter_at_z] = ONE_FROM(Table<std::string, std::string>{{"fr", "W"}, {"de", "Y"}, {"ru", "Я"}});
    CAPTURE(layout);
    desktop.set_layout(layout);
    write_file(folder / "data" / "settings.json", R"({"keyboard": {"by_position": true, "right": ["Z"]}})");
    launch({"--practice"});
    if (host::has_scancodes()) CHECK(reads(letter_at_z));
    const std::string left = host::has_scancodes() || layout == "de" ? at_a : layout == "fr" ? at_q : "Left";
    desktop.xdotool("keydown " + left);
    CHECK(sees([&](Box hero) { return hero.x < start.x - 12; }));
    desktop.xdotool("keyup " + left);

    // Options, Shortcuts, and the row of the timer.
    desktop.xdotool("key Escape Down Down Return Up Return Return " + (host::has_scancodes() ? at_bracket : "F7"));
    desktop.xdotool("key Escape Escape Escape " + (host::has_scancodes() ? at_bracket : "F7"));
    CHECK(eventually([&] {
        std::vector<std::string> messages;
        return host::load_options(folder / "data" / "settings.json", messages).timer == host::Timer::time;
    }));
}

TEST_CASE_METHOD(OnHighFloor, "a key that was stored by its letter is found on a French keyboard", "[window]") {
    desktop.set_layout("fr");
    write_file(folder / "data" / "settings.json", R"({"format": 1, "keyboard": {"right": ["M"], "left": ["Minus"]}})");
    launch();
    desktop.xdotool("keydown 47"); // where a US keyboard has the semicolon
    CHECK(sees([&](Box hero) { return hero.x > start.x + 12; }));
    desktop.xdotool("keyup 47 keydown 15"); // and the 6
    CHECK(sees([&](Box hero) { return hero.x < start.x - 12; }));
}

TEST_CASE_METHOD(OnScreen, "the real game reads a pad that comes during play, and pauses when it goes in mid-charge",
                 "[window]") {
    write_file(folder / "mods" / "loose_pad.so", read_file(library_path("loose_pad")));
    mods_option = "--mods=" + (folder / "mods").string();
    launch();
    desktop.xdotool("key Left");
    REQUIRE(reads("Paused", 2));
    CHECK(reads("✕"));
    desktop.close_window();
    ends_quietly();
    const Session session = saved();
    CHECK(Pose{session.world().player()->get<PoseComponent>()->data().pose} == Pose::charge);
    CHECK(session.world().player()->progress().jumps == 0);
}

} // namespace steeple::test::window_input_test
