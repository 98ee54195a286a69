// The window itself: its size, icon and sound, the screen saver, and a display that cannot have one.
#include "frontend/on_screen.hpp"
#include "frontend/window/options.hpp"
#include "support/one_of.hpp"

#include <steeple/paths.hpp>

#include <cstring>

namespace steeple::test::window_test {
using Catch::Contains;

TEST_CASE_METHOD(OnScreen, "broken settings get a message, and the window's size and fullscreen are remembered",
                 "[window]") {
    const auto comes_to_width = [&](int width) { return eventually([&] { return desktop.picture().width == width; }); };
    write_file(folder / "data" / "settings.json", "{\"display\": ");
    open_title();
    CHECK(reads("settings.json"));
    desktop.xdotool("key Up Up Up Up Return Down Down Down Right");
    CHECK(comes_to_width(960));
    desktop.xdotool("key Up Return");
    CHECK(comes_to_width(1280));
    CHECK(reads("Options", 4));
    desktop.close_window();
    CHECK_THAT(game->wait().err, Contains("The default settings are used") && Contains("settings.old1.json"));

    start_program({});
    REQUIRE(comes_to_width(1280));
    REQUIRE(reads("New game", 2));
    desktop.focus(true);
    desktop.xdotool("key F11");
    CHECK(comes_to_width(960));
    CHECK(reads("New game", 2));
    desktop.close_window();
    ends_quietly();
}

TEST_CASE_METHOD(OnScreen, "the window has the game's icon", "[window]") {
    launch();
    const Picture icon = desktop.icon();
    CHECK(icon.width == 64);
    CHECK(icon.pixels == Picture::load(assets_folder() / "icon.png").pixels);
    quit();
}

TEST_CASE_METHOD(OnScreen, "a larger window shows the same pixels, doubled, between black bars", "[window]") {
    launch({"--practice"});
    desktop.xdotool("key p");
    const Picture small = still_picture();
    desktop.resize(1100, 780);
    const Picture large = still_picture();
    REQUIRE(large.width == 1100);
    int wrong = 0;
    for (int y = 0; y < large.height; ++y)
        for (int x = 0; x < large.width; ++x) {
            const bool inside = x >= 70 && x < 1030 && y >= 30 && y < 750;
            wrong += large.at(x, y) != (inside ? small.at((x - 70) / 2, (y - 30) / 2) : Pixel{}) ? 1 : 0;
        }
    CHECK(wrong == 0);
}

TEST_CASE_METHOD(OnScreen, "the game is heard, unless something silences it", "[window]") {
    const std::string silencer = ONE_OF("nothing", "--mute", "the volume", "a mod's veto");
    CAPTURE(silencer);
    const bool muted = silencer == "--mute";
    std::vector<std::string> messages;
    if (silencer == "the volume")
        host::save_options(folder / "data" / "settings.json", {}, {.effects_volume = 0, .music_volume = 0}, messages);
    if (silencer == "a mod's veto") install("quiet_mode");
    sound_driver = "disk";
    launch(muted ? std::vector<std::string>{"--new", "--mute"} : std::vector<std::string>{"--new"});
    desktop.xdotool("keydown space");
    REQUIRE(sees([&](Box hero) { return hero.y < start.y - 60; }));
    REQUIRE(sees([&](Box hero) { return hero.y == start.y; }));
    quit();

    const std::string bytes = read_file(folder / "sound.raw");
    REQUIRE(bytes.size() > 10000);
    std::vector<std::int16_t> samples(bytes.size() / 2);
    std::memcpy(samples.data(), bytes.data(), samples.size() * 2);
    const int peak = std::ranges::max(samples);
    CAPTURE(peak);
    CHECK((silencer == "nothing" ? peak > 1000 : peak == 0));
}

TEST_CASE("without a usable display there is one message, and the data folder is untouched", "[window]") {
    const TempFolder folder;
    std::optional<Desktop> desktop;
    std::optional<std::string> display;
    std::string cause = "DISPLAY is not set";
    SECTION("unset") {}
    SECTION("empty") { display = ""; }
    SECTION("one that cannot be opened") {
        display = "nonsense";
        cause = "'nonsense', which DISPLAY names, cannot be opened";
    }
    SECTION("one without OpenGL") {
        display = desktop.emplace(std::vector<std::string>{"-extension", "GLX"}).name();
        cause = "has no OpenGL";
    }
    const ProcessResult result =
        run_steeple({"--new", "--data", folder / "data"}, {.environment = {{"DISPLAY", display}}});
    CHECK(result.status == 2);
    CHECK_THAT(result.err, Contains(cause));
    CHECK(std::ranges::count(result.err, '\n') == 1);
    CHECK(!exists(folder / "data"));
}

TEST_CASE("play refuses bad arguments before it looks for a display") {
    const auto [arguments, cause] =
        ONE_FROM(Table<std::vector<std::string>, std::string>{{{"--scale", "0"}, "from 1 to 16"},
                                                              {{"--inputs", "missing.tas"}, "missing.tas"},
                                                              {{"--new", "--inputs", "a.tas"}, "contradict"},
                                                              {{"no-such-level"}, "no-such-level"}});
    const ProcessResult result = run_steeple(arguments, {.environment = {{"DISPLAY", std::nullopt}}});
    CHECK(result.status == 2);
    CHECK_THAT(result.err, Contains(cause));
}

TEST_CASE_METHOD(OnScreen, "the screen saver waits during play, and not once the game is closed", "[window]") {
    launch();
    walk_right(6);
    desktop.hasten_screen_saver();
    std::this_thread::sleep_for(std::chrono::milliseconds{2500});
    CHECK(!desktop.is_screen_saver_on());
    quit();
    CHECK(eventually([&] { return desktop.is_screen_saver_on(); }));
}

} // namespace steeple::test::window_test
