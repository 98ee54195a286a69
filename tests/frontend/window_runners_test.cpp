#include "frontend/window/options.hpp"
#include "on_screen.hpp"
#include "support/one_of.hpp"

#include <steeple/steeple.hpp>
#include <steeple/strings.hpp>

#include <catch2/catch.hpp>
#include <fmt/format.h>

#include <fstream>

namespace steeple::test::window_runners_test {

namespace fs = std::filesystem;
namespace {

/// Each test is played twice: by keys, and by a pad that has the shortcuts on its spare buttons.
struct Hands : OnScreen {
    bool has_pad = ONE_OF(false, true);

    Hands() {
        write_file(level / "level.json",
                   R"({"title": "Steps", "goal": {"screen": 1, "x": 290, "y": 0}, "areas": [{"name": "Yard"}]})");
        const fs::path settings =
            write_file(folder / "data/settings.json",
                       R"({"display": {"timer": "splits"}, "gamepad": {"jump": ["South"], "rewind": ["LeftShoulder"],
            "save_slot": ["RightShoulder"], "take_over": ["Back"], "write_back": ["North"], "new_run": ["West"]}})");
        // The rest are filled in, or a notice about them would cover the rivals' names.
        std::vector<std::string> messages;
        host::save_options(settings, {}, host::load_options(settings, messages), messages);
        if (!has_pad) return;
        write_file(folder / "mods/pad_hand.so", read_file(library_path("pad_hand")));
        mods_option = "--mods=" + (folder / "mods").string();
    }
    /// `key` is as xdotool names it.
    void move(const std::string& key, bool down) {
        static const std::map<std::string, int> hats{{"Up", 1}, {"Right", 2}, {"Down", 4}, {"Left", 8}};
        static const std::map<std::string, int> buttons{{"Return", 0}, {"Escape", 7}, {"F6", 3}, {"r", 4},
                                                        {"F5", 5},     {"t", 6},      {"n", 2}};
        if (!has_pad) return desktop.xdotool((down ? "keydown " : "keyup ") + key);
        std::ofstream{folder / "pad.txt", std::ios::app}
            << (hats.contains(key) ? fmt::format("hat {}\n", down ? hats.at(key) : 0)
                                   : fmt::format("{} {}\n", down ? "press" : "lift", buttons.at(key)));
    }
    /// Taps each key, and then waits for the text.
    void tap(const std::string& keys, const std::string& text) {
        for (std::string_view rest = keys; has_pad && !rest.empty();) {
            const std::string key{take_until(rest, ' ')};
            move(key, true);
            move(key, false);
        }
        if (!has_pad) desktop.xdotool("key " + keys);
        CAPTURE(has_pad, keys, text);
        REQUIRE(reads(text));
    }
    void walk(int pixels) {
        move("Right", true);
        REQUIRE(sees([&](Box hero) { return hero.x >= start.x + pixels; }));
        move("Right", false);
    }
    void win() {
        move("Right", true);
        REQUIRE(reads("Look around"));
        move("Right", false);
        // The end screen is deaf for half a second of the game's frames.
        REQUIRE(eventually(
            [&] {
                move("n", true);
                move("n", false);
                return !shows(desktop.picture(), "Look around");
            },
            std::chrono::milliseconds{600}));
    }
    /// A rival's name is pale blue, and above its head.
    bool shows_a_name() {
        return comes_to_show([&](const Picture& picture) {
            return picture.height == screen_height &&
                   std::count_if(&picture.pixels[288 * picture.width], &picture.pixels[298 * picture.width],
                                 [](Pixel it) { return it.blue > 215 && it.green > 195 && it.red < 190; }) > 50;
        });
    }
    void close() {
        desktop.close_window();
        CHECK(game->wait().status == 0);
    }
};

} // namespace

TEST_CASE_METHOD(Hands, "a run is won and begun again, and then has its splits, its graph, its race and its replay") {
    launch();
    win();
    CHECK((reads("Yard") && reads("Sum of best")));
    tap("Escape Down Return", "Best segments");
    tap("Down Down Down Down Return", "Falls");
    tap("Escape Escape Down Down Down Return", "Your best");
    tap("Return Down Return", "On");
    tap("Escape Escape Escape", "Yard");
    CHECK(shows_a_name());
    tap("Escape Down Down Down Down Return Return Return", "Playback");
    CHECK(reads("Look around"));
    close();
    CHECK(saved().best_ticks());
}

TEST_CASE_METHOD(Hands, "a friend's file is raced by its name, and deleted") {
    const fs::path file = write_file(saved().replay_path().parent_path() / "zed.tas", "60,L");
    launch({"--new", "--ghost", write_file(folder / "Anastasia.tas", "40,L")});
    CHECK(shows_a_name());
    tap("Escape Down Down Down Down Return", "zed");
    tap("Return Down Return", "Race");
    tap("Down Return", "Keep it");
    tap("Down Return", "Open the folder");
    CHECK_FALSE(fs::exists(file));
    close();
}

TEST_CASE_METHOD(Hands, "a savestate outlasts the program, and a file is taken over, rewound and written") {
    launch();
    walk(6);
    tap("Escape Down Down Down Return", "From here");
    tap("Return F5", "Saved");
    close();

    fs::remove(folder / "pad.txt");
    launch({"--inputs", write_file(folder / "run.tas", "# Rest\n90000\n")});
    REQUIRE((reads("run.tas:2") && reads("Rest") && reads("Charge 0") && reads("Wind")));
    tap("Escape Down Down Down Return", "Last practice");
    CHECK(reads("Slot 1"));
    tap("Escape Escape t", "taken over");
    move("r", true);
    REQUIRE(reads("Rewind"));
    move("r", false);
    walk(6);
    tap("F6", "run.old1.tas");
    CHECK_THAT(read_file(folder / "run.tas"), Catch::Contains(",R"));
    close();
}

TEST_CASE_METHOD(Hands,
                 "the scaling is chosen, a rebinding says what it took, and the size and the level are remembered") {
    start_program({"--new"});
    REQUIRE(sees([](Box) { return true; }));
    desktop.resize(480, 360);
    desktop.focus(true);
    tap("Escape Down Down Return Down Down Down Down Right", "Whole pixels");
    tap(std::string{"Down Down Down Down Down Down "} + (has_pad ? "Down Return" : "Return"), "Jump");
    tap("Down Down Down Down Right Return", has_pad ? "Press a button" : "Press a key");
    tap("r", "was the key for");
    desktop.resize(700, 500);
    REQUIRE(eventually([&] { return desktop.picture().width == 700; }));
    close();

    game.emplace(std::vector<std::string>{steeple_program(), "--no-mods", "--data", folder / "data"},
                 ProcessOptions{.environment = {{"DISPLAY", desktop.name()}, {"SDL_AUDIODRIVER", sound_driver}}});
    REQUIRE(eventually([&] { return desktop.picture().width == 700; }));
    desktop.resize(480, 360);
    CHECK(reads("Steps"));
}

} // namespace steeple::test::window_runners_test
