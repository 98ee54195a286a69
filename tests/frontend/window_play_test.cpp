// Playing in a real window: quitting and resuming, practice, input files, the inspector and the mods menu.
#include "frontend/on_screen.hpp"

#include <steeple/tunables.hpp>

#include <csignal>

namespace steeple::test::window_play_test {
namespace {

/// Places in a window that shows the inspector beside a picture at scale 1.
namespace inspector {
constexpr int width = 1080;
constexpr Point tunables_tab{650, 37};
constexpr Point first_tunable{700, 95};
constexpr Point start_of_timeline{10, 600};
constexpr Point switch_of_step(int number) { return {494, 110 + 17 * number}; }
} // namespace inspector

} // namespace

TEST_CASE_METHOD(OnScreen, "from the title through play, pause and quit to continue", "[window]") {
    open_title();
    CHECK(!shows(desktop.picture(), "Continue"));
    desktop.xdotool("key Return");
    REQUIRE(sees([&](Box hero) { return start = hero, true; }));
    CHECK(reads("Hold to charge, let go to jump"));
    walk_right(30);
    desktop.xdotool("key Escape");
    REQUIRE(reads("Paused", 2));
    desktop.xdotool("key Up Return");
    ends_quietly();
    const std::int64_t ticks = saved().world().ticks();
    const auto body = saved().world().player()->body();
    CHECK(body.position.x >= 231 + 25);
    // On a slow machine the pause comes in mid-stride, and the stride ends after Continue.
    const float x = body.position.x + body.velocity.x;

    open_title();
    REQUIRE(reads("Continue"));
    desktop.xdotool("key Return");
    CHECK(sees([&](Box hero) { return std::abs(hero.x - start.x - (to_pixel(x) - 231)) <= 1; }));
    desktop.xdotool("keydown space");
    CHECK(sees([&](Box hero) { return hero.y < start.y - 60; }));
    desktop.xdotool("keyup space");
    quit();
    CHECK(saved().world().ticks() > ticks);
    CHECK(saved().statistics().runs == 1);
    CHECK(!saved().marks().any());
}

TEST_CASE_METHOD(OnScreen, "the hero crouches, jumps and lands on screen", "[window]") {
    launch();
    CHECK(start.x == Approx(231).margin(3));
    desktop.xdotool("keydown space");
    CHECK(sees([&](Box hero) { return hero.y < start.y - 60; }));
    desktop.xdotool("keyup space");
    CHECK(sees([&](Box hero) { return hero.y == start.y; }));
    quit();
    CHECK(saved().world().player()->progress().jumps == 1);
}

TEST_CASE_METHOD(OnScreen, "quitting in mid-fall resumes in mid-fall", "[window]") {
    write_file(level / "level.json", R"({"start": {"x": 40, "y": 30}, "tunables": {"gravity": 0.0002}})");
    launch({"--practice"});
    REQUIRE(sees([&](Box hero) { return hero.y > start.y + 10; }));
    desktop.xdotool("key p");
    const Box paused = still_picture().hero().value();

    SECTION("by the menu") { desktop.xdotool("key Escape Up Return"); }
    SECTION("by closing the window") { desktop.close_window(); }
    SECTION("by SIGTERM") { kill(game->id(), SIGTERM); }
    SECTION("by SIGINT") { kill(game->id(), SIGINT); }
    ends_quietly();
    {
        const Session session = saved();
        const Body& body = session.world().player()->body();
        CHECK((!body.grounded && body.velocity.y > 0));
        // The falling hero's red begins on the second row of the hitbox.
        CHECK(to_pixel(body.position.y) + 1 == paused.y);
    }
    launch({"--practice"});
    CHECK(start.y >= paused.y);
    CHECK(sees([&](Box hero) { return hero.y > start.y + 5 && hero.y < 280; }));
    quit();
}

TEST_CASE_METHOD(OnScreen, "holding R in practice mode rewinds a copy, and F2 returns to the climb", "[window]") {
    launch({"--practice"});
    walk_right(40);
    desktop.xdotool("keydown r");
    CHECK(sees([&](Box hero) { return hero.x == start.x && hero.y == start.y; }));
    desktop.xdotool("keyup r");
    desktop.xdotool("key F2");
    CHECK(sees([&](Box hero) { return hero.x >= start.x + 40; }));
    quit();
    CHECK(!saved().marks().any());
    CHECK(saved().world().player()->body().position.x >= 231 + 40);
    CHECK_THAT(replays(), Catch::Contains("mark practised"));
}

TEST_CASE_METHOD(OnScreen, "--inputs plays a file in the window, and Home seeks to its start", "[window]") {
    launch({"--inputs", write_file(folder / "walk.tas", "101,L\n5\n")});
    CHECK(still_picture().hero().value().x == Approx(231 - 150).margin(3));
    desktop.xdotool("key Home");
    CHECK(sees([](Box hero) { return std::abs(hero.x - 231) <= 3; }));
    quit();
}

TEST_CASE_METHOD(OnScreen, "the inspector opens on F1, scrubs, switches steps and edits tunables", "[window]") {
    launch();
    walk_right(30);
    desktop.xdotool("key F1");
    REQUIRE(eventually([&] { return desktop.picture().width == inspector::width; }));
    desktop.click(inspector::start_of_timeline);
    // The hitbox's outline covers the first column of red.
    CHECK(sees([&](Box hero) { return hero.x == start.x + 1; }));

    desktop.click(inspector::switch_of_step(2));
    desktop.click(inspector::tunables_tab);
    still_picture();
    desktop.click(inspector::first_tunable);
    still_picture();
    desktop.xdotool("key 0 period 1 2 5 Return");
    still_picture();
    desktop.xdotool("key F1 p");
    REQUIRE(eventually([&] { return desktop.picture().width == screen_width; }));
    walk_right(6);
    quit();

    CHECK_THAT(replays(), Catch::Contains(" wind_velocity_update 0\n") && Catch::Contains(" timer.step 0.125\n") &&
                              Catch::Contains("mark rule-modded"));
    CHECK(!saved().marks().any());
}

TEST_CASE_METHOD(OnScreen, "the mods menu switches a text filter, and sets a mod's setting and its key", "[window]") {
    install("dash");
    install("quiet_mode");
    write_file(level / "level.json", R"({"areas": [{"name": "The Yard", "first_screen": 1, "last_screen": 1}]})");
    launch();
    walk_right(6);
    CHECK(!shows(desktop.picture(), "The Yard", 2));
    desktop.xdotool(
        "key Escape Down Down Down Down Down Return Down Left Up Return Down Right Right Down Down Return z");
    REQUIRE(reads("Dash speed"));
    desktop.xdotool("key Escape Escape Escape");
    CHECK(reads("The Yard", 2));
    REQUIRE(sees([&](Box hero) { return start = hero, true; }));
    desktop.xdotool("key z");
    CHECK(sees([&](Box hero) { return hero.x == start.x + 12 * 6; }));
    desktop.close_window();
    CHECK(game->wait().status == 0);
}

} // namespace steeple::test::window_play_test
