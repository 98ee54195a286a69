// The real program in a real window. Nothing here depends on how fast the machine is.
#include "frontend/input/key_names.hpp"
#include "frontend/window/options.hpp"
#include "support/desktop.hpp"
#include "support/paths.hpp"
#include "support/reading.hpp"

#include <steeple/paths.hpp>
#include <steeple/session.hpp>
#include <steeple/tunables.hpp>

#include <catch2/catch.hpp>

#include <csignal>
#include <cstring>
#include <thread>

namespace steeple::test::window_test {
using Catch::Contains;

namespace {

struct OnScreen {
    TempFolder folder;
    std::filesystem::path level = write_file(folder / "level" / "level.txt", floors_map(2)).parent_path();
    Desktop desktop;
    /// A driver that does not exist stands for a machine without a sound card.
    std::string sound_driver = "none";
    std::string mods_option = "--no-mods";
    std::optional<Process> game;
    /// Where the hero was first seen.
    Box start{};

    void install(const std::string& sample_mod) {
        write_file(folder / "mods" / (sample_mod + ".so"), read_file(binary_dir() / "mods" / (sample_mod + ".so")));
        mods_option = "--mods=" + (folder / "mods").string();
    }
    void start_program(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {steeple_program(), level, mods_option, "--data", folder / "data"});
        game.emplace(arguments, ProcessOptions{.environment = {{"DISPLAY", desktop.name()},
                                                               {"SDL_AUDIODRIVER", sound_driver},
                                                               {"SDL_DISKAUDIOFILE", folder / "sound.raw"}}});
    }
    void open_title(const std::vector<std::string>& arguments = {"--scale", "1"}) {
        start_program(arguments);
        const bool shown = reads("Statistics");
        INFO(game->err());
        REQUIRE(shown);
        desktop.focus(true);
    }
    /// With an argument that goes straight to play.
    void launch(std::vector<std::string> arguments = {"--new"}) {
        arguments.insert(arguments.end(), {"--scale", "1"});
        start_program(arguments);
        const bool shown = sees([&](Box hero) { return start = hero, true; });
        INFO(game->err());
        REQUIRE(shown);
        desktop.focus(true);
    }
    bool reads(const std::string& text, int scale = 1) {
        bool seen = false;
        eventually([&] { return (seen = shows(desktop.picture(), text, scale)) || !game->running(); });
        return seen;
    }
    bool sees(const std::function<bool(Box hero)>& condition) {
        bool seen = false;
        eventually([&] {
            const std::optional<Box> hero = desktop.picture().hero();
            seen = hero && condition(*hero);
            return seen || !game->running();
        });
        return seen;
    }
    /// Waits for the picture to stop changing.
    Picture still_picture() {
        Picture last;
        REQUIRE(eventually([&] {
            std::this_thread::sleep_for(std::chrono::milliseconds{400});
            const Picture before = std::exchange(last, desktop.picture());
            return last.hero() && last.pixels == before.pixels;
        }));
        return last;
    }
    void walk_right(int pixels) {
        desktop.xdotool("keydown Right");
        REQUIRE(sees([&](Box hero) { return hero.x >= start.x + pixels; }));
        desktop.xdotool("keyup Right");
    }
    void ends_quietly() {
        const ProcessResult result = game->wait();
        CHECK(result.status == 0);
        CHECK(result.out + result.err == "");
    }
    void quit() {
        desktop.xdotool("key Escape Up Return");
        ends_quietly();
    }
    [[nodiscard]] Session saved() const { return Session{load_level(level), {.data = folder / "data"}}; }
    /// The text of them all.
    [[nodiscard]] std::string replays() const {
        std::string text;
        for (const auto& entry : std::filesystem::recursive_directory_iterator{folder / "data/replays"})
            if (entry.is_regular_file()) text += read_file(entry.path());
        return text;
    }
};

/// Places in a window that shows the inspector beside a picture at scale 1.
namespace inspector {
constexpr int width = 1080;
constexpr host::Point tunables_tab{650, 37};
constexpr host::Point first_tunable{700, 95};
constexpr host::Point start_of_timeline{10, 600};
constexpr host::Point switch_of_step(int number) { return {494, 110 + 17 * number}; }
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

TEST_CASE_METHOD(OnScreen, "broken settings get a message, and the window's size and fullscreen are remembered",
                 "[window]") {
    const auto comes_to_width = [&](int width) { return eventually([&] { return desktop.picture().width == width; }); };
    write_file(folder / "data" / "settings.json", "{\"display\": ");
    open_title();
    CHECK(reads("settings.json"));
    desktop.xdotool("key Up Up Up Return Down Down Down Right");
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

TEST_CASE_METHOD(OnScreen, "the window has the game's icon", "[window]") {
    launch();
    const Picture icon = desktop.icon();
    CHECK(icon.width == 64);
    CHECK(icon.pixels == Picture::load(assets_folder() / "icon.png").pixels);
    quit();
}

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
            wrong += large.at(x, y) != (inside ? small.at((x - 70) / 2, (y - 30) / 2) : host::Pixel{}) ? 1 : 0;
        }
    CHECK(wrong == 0);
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

TEST_CASE_METHOD(OnScreen, "the game is heard, unless something silences it", "[window]") {
    const std::string silencer = GENERATE("nothing", "--mute", "the volume", "a mod's veto");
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
        GENERATE(table<std::vector<std::string>, std::string>({{{"--scale", "0"}, "from 1 to 16"},
                                                               {{"--inputs", "missing.tas"}, "missing.tas"},
                                                               {{"--new", "--inputs", "a.tas"}, "contradict"},
                                                               {{"no-such-level"}, "no-such-level"}}));
    const ProcessResult result = run_steeple(arguments, {.environment = {{"DISPLAY", std::nullopt}}});
    CHECK(result.status == 2);
    CHECK_THAT(result.err, Contains(cause));
}

TEST_CASE_METHOD(OnScreen, "a mod's button is pressed by the key that it is bound to", "[window]") {
    install("dash");
    const std::string key = GENERATE("x", "Shift_L");
    if (key != "x") write_file(folder / "data" / "settings" / "dash.json", R"({"keys": {"dash": "LeftShift"}})");
    launch();
    desktop.xdotool("key " + key);
    CHECK(sees([&](Box hero) { return hero.x == start.x + 60; }));
    quit();
}

TEST_CASE_METHOD(OnScreen, "the mods menu switches a text filter, and sets a mod's setting and its key", "[window]") {
    install("dash");
    install("quiet_mode");
    write_file(level / "level.json", R"({"areas": [{"name": "The Yard", "first_screen": 1, "last_screen": 1}]})");
    launch();
    walk_right(6);
    CHECK(!shows(desktop.picture(), "The Yard", 2));
    desktop.xdotool("key Escape Down Down Down Return Down Left Up Return Down Right Right Down Down Return z");
    REQUIRE(reads("Dash speed"));
    desktop.xdotool("key Escape Escape Escape");
    CHECK(reads("The Yard", 2));
    REQUIRE(sees([&](Box hero) { return start = hero, true; }));
    desktop.xdotool("key z");
    CHECK(sees([&](Box hero) { return hero.x == start.x + 12 * 6; }));
    desktop.close_window();
    CHECK(game->wait().status == 0);
}

TEST_CASE_METHOD(OnScreen, "other layouts play by position where SFML can, and can rebind a shortcut anywhere",
                 "[window]") {
    // xdotool takes a number for the X server's code of a key. These are where a US keyboard has A, Q and ].
    const std::string at_a = "38", at_q = "24", at_bracket = "35";
    const auto [layout, letter_at_z] =
        GENERATE(table<std::string, std::string>({{"fr", "W"}, {"de", "Y"}, {"ru", "Я"}}));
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

TEST_CASE_METHOD(OnScreen, "the screen saver waits during play, and not once the game is closed", "[window]") {
    launch();
    walk_right(6);
    desktop.hasten_screen_saver();
    std::this_thread::sleep_for(std::chrono::milliseconds{2500});
    CHECK(!desktop.is_screen_saver_on());
    quit();
    CHECK(eventually([&] { return desktop.is_screen_saver_on(); }));
}

TEST_CASE_METHOD(OnScreen, "a key that was stored by its letter is found on a French keyboard", "[window]") {
    desktop.set_layout("fr");
    write_file(folder / "data" / "settings.json", R"({"format": 1, "keyboard": {"right": ["M"], "left": ["Minus"]}})");
    launch();
    desktop.xdotool("keydown 47"); // where a US keyboard has the semicolon
    CHECK(sees([&](Box hero) { return hero.x > start.x + 12; }));
    desktop.xdotool("keyup 47 keydown 15"); // and the 6
    CHECK(sees([&](Box hero) { return hero.x < start.x - 12; }));
}

} // namespace steeple::test::window_test
