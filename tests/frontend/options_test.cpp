// The options: their file, rebinding, the timer and the assists.
#include "frontend/window/pacer.hpp"
#include "shell_fixture.hpp"
#include "support/one_of.hpp"

#include <catch2/catch.hpp>

#include <random>

namespace steeple::test::options_test {
using Catch::Contains;
using host::KeyMap;
using host::Options;
using Names = std::vector<std::string>;

namespace {

struct OptionsFile {
    TempFolder folder;
    std::filesystem::path file = folder / "settings.json";
    Names messages;

    Options load() {
        messages.clear();
        return host::load_options(file, messages);
    }
    /// Changes one option, as a menu would.
    void turn_music_down() {
        const Options before = load();
        Options after = before;
        after.music_volume = 10;
        messages.clear();
        host::save_options(file, before, after, messages);
    }
    /// A whole file in which a piece of text is replaced.
    std::string whole_but(const std::string& from, const std::string& to) {
        host::save_options(file, {}, {.effects_volume = 70, .speed = 80}, messages);
        std::string text = read_file(file);
        write_file(file, text.replace(text.find(from), from.size(), to));
        return text;
    }
};

} // namespace

TEST_CASE_METHOD(OptionsFile, "every option comes back from the file, and no file is no trouble") {
    CHECK(load() == Options{});
    Options chosen{30, 0, true, 2, host::Timer::splits, false, true, true, 50};
    chosen.keyboard.bind("jump", 0, "LeftShift");
    chosen.pad.bind("mod:dash", 0, "RightTrigger");
    host::save_options(file, {}, chosen, messages);
    CHECK(load() == chosen);
    host::save_options(file, chosen, {}, messages);
    CHECK(load() == Options{});
    CHECK(messages.empty());
}

TEST_CASE_METHOD(OptionsFile, "a bad entry has its default and a message, the rest count, and the entry is kept") {
    const auto [from, to, cause] = ONE_FROM(Table<std::string, std::string, std::string>{
        {"\"scale\": 0", "\"scale\": 99", "display.scale' is '99'. Make it a whole number from 0 to 16"},
        {"\"ghost\": true", "\"ghost\": \"maybe\"", "true or false"},
        {"\"off\"", "\"on\"", "\"splits\""},
        {"\"Space\"", "\"Spcae\"", "keyboard.jump[0]"},
        {"\"Space\"", "\"Escape\"", "but not Escape"},
        {"\"Space\"", "\"A\"", "gives A to both 'jump' and 'left'"},
        {"\"Space\"", "", "a list of 1 to 4"},
        {"\"F9\"", "\"Space\"", "gives Space to both 'jump' and 'load_slot'"},
        {"\"ghost\"", "\"gohst\"", "does not set display.ghost"},
    });
    whole_but(from, to);
    CHECK(load() == Options{.effects_volume = 70, .speed = 80});
    REQUIRE(messages.size() == 1);
    CHECK_THAT(messages[0], Contains(file.string()) && Contains(cause) && Contains("default"));
    turn_music_down();
    CHECK_THAT(read_file(file), Contains(to));
    CHECK(load() == Options{.effects_volume = 70, .music_volume = 10, .speed = 80});
}

TEST_CASE_METHOD(OptionsFile, "a partial file in another spelling is read, and the next change completes it") {
    write_file(
        file,
        "\xEF\xBB\xBF{\"keyboard\": {\"jump\": \" leftshift\"},\r\n\"sound\": {\"effects\": 50.0}, \"mine\": [1]}");
    CHECK((load().keyboard.of("jump") == Names{"LeftShift"} && load().effects_volume == 50));
    REQUIRE(messages.size() == 1);
    CHECK_THAT(messages[0], Contains("does not set sound.music, "));
    turn_music_down();
    CHECK((load().effects_volume == 50 && messages.empty()));
    CHECK_THAT(read_file(file), Contains("\"mine\""));
}

TEST_CASE_METHOD(OptionsFile, "a damaged file gives the defaults, and is copied aside before it is replaced") {
    const std::string damaged = ONE_FROM(
        std::vector<std::string>{"", "{\"sound\": {\"music\": 5", "[]", "{\"sound\": 3}", "{\"format\": \"one\"}",
                                 std::string(5000, '['), std::string(100000, ' ') + "{}", "{} // my notes"});
    write_file(folder / "settings.old1.json", "an earlier one");
    write_file(file, damaged);
    CHECK(load() == Options{});
    REQUIRE(!messages.empty());
    CHECK_THAT(messages[0], Contains("settings.json") && Contains("default"));
    CHECK(read_file(file) == damaged);
    turn_music_down();
    CHECK(read_file(folder / "settings.old1.json") == "an earlier one");
    CHECK(read_file(folder / "settings.old2.json") == damaged);
    CHECK((load() == Options{.music_volume = 10} && messages.empty()));
}

TEST_CASE_METHOD(OptionsFile, "a newer version's file is read and never written") {
    const std::string newer = whole_but("\"format\": 2", "\"format\": 3");
    CHECK(load().speed == 80);
    CHECK_THAT(messages.at(0), Contains("newer"));
    turn_music_down();
    CHECK_THAT(messages.at(0), Contains("lasts only until the game closes"));
    CHECK(read_file(file) == newer);
}

TEST_CASE_METHOD(OptionsFile, "no rebinding leaves an action without a control, or a control with two actions") {
    std::mt19937 random{8};
    const Names controls{"South", "East", "West", "Start", "Button14", "StickLeft", "PadUp", "LeftTrigger"};
    Options options;
    for (int round = 0; round < 200; ++round) {
        const Options before = options;
        const std::string action = random() % 7 == 0 ? "mod:dash" : host::game_actions[random() % 6].name;
        const int place = static_cast<int>(random() % KeyMap::controls_limit);
        try {
            if (random() % 2 == 0)
                options.pad.unbind(action, place);
            else
                options.pad.bind(action, place, controls[random() % controls.size()]);
        } catch (const Error&) {
            REQUIRE(options == before);
        }
        host::save_options(file, before, options, messages);
        REQUIRE(load() == options); // which refuses both faults
        REQUIRE(messages.empty());
    }
}

TEST_CASE_METHOD(ShellFixture, "a rebound key works, is taught, is no longer a shortcut, and is remembered") {
    start();
    CHECK((reads("Space") && reads("Hold to charge")));
    tap({"Escape"});
    choose({"Options", "Keyboard", "Jump"});
    SECTION("a key that cannot be bound is refused") {
        tap({""}); // one that has no name
        CHECK(reads("That key cannot be bound."));
    }
    SECTION("Escape cancels") { tap({"Escape"}); }
    SECTION("waiting cancels") { wait(300); }
    REQUIRE(page() == "Keyboard");
    tap({"Delete"});
    CHECK(shell->options() == Options{});
    tap({"Enter", "Tab"});

    start();
    CHECK((reads("Tab") && !reads("Space")));
    tap({"Space"});
    CHECK(progress().jumps == 0);
    tap({"Tab"});
    CHECK((progress().jumps == 1 && shell->options().timer == host::Timer::off));
}

TEST_CASE_METHOD(ShellFixture, "a pad walks past its dead zone, is taught its own buttons, and can be rebound") {
    start();
    plug_in(xbox_pad);
    pad->push(0, 30);
    wait(11);
    CHECK(body().position.x == 231);
    pad->push(0, -100);
    wait(11);
    CHECK(body().position.x == 231 - 15);
    pad->push(0, 0);
    CHECK((reads("Stick ←") && reads("Start")));
    tap_pad(7);
    choose({"Options", "Gamepad", "Jump"});
    const auto pull_trigger = [&](std::initializer_list<int> positions) { // it rests at -100
        for (const int position : positions) {
            pad->push(5, position);
            read_pads();
        }
    };
    pull_trigger({-90, -20, 90, -100});
    CHECK(shell->options().pad.of("jump").front() == "RightTrigger");
    for (int page = 0; page < 3; ++page) tap_pad(1);
    CHECK(progress().jumps == 0);
    pull_trigger({90, -100});
    wait(2);
    CHECK(progress().jumps == 1);
}

TEST_CASE_METHOD(ShellFixture, "the timer shows the run's time, goes back with a rewind and marks nothing") {
    start({.practice = true});
    wait(100);
    CHECK(!reads("0:01.70"));
    key("Tab", true);
    CHECK((reads("0:01.70") && !session->marks().any()));
    tap({"P", "Home"});
    CHECK(reads("0:00.00"));
}

TEST_CASE_METHOD(ShellFixture, "the splits keep an area beyond the goal secret until it is found") {
    write_file(level / "level.json", R"({"goal": {"screen": 1, "x": 400, "y": 0, "width": 80, "height": 360}, "areas": [
        {"name": "Yard", "first_screen": 1, "last_screen": 1}, {"name": "Crypt", "first_screen": 2, "last_screen": 2}]})");
    start({.practice = true});
    tap({"Tab", "Tab"});
    CHECK((reads("Yard") && reads("Goal") && !reads("Crypt")));
    tap({"PageUp"});
    wait(10);
    CHECK(reads("Crypt"));
}

TEST_CASE_METHOD(ShellFixture, "each assist marks a climb once it is played with, and no sooner") {
    start();
    wait(5);
    tap({"Escape"});
    choose({"Options"});
    go_to(ONE_OF("Charge meter", "Press twice", "Game speed"));
    tap({row().on ? "Right" : "Left"});
    CHECK(!session->marks().any());
    tap({"Escape", "Escape"});
    CHECK(session->marks() == Marks{.assisted = true});
    hold("Right", 130);
    CHECK((progress().won && !session->best_ticks() && reads("assisted")));
}

TEST_CASE_METHOD(ShellFixture, "the charge meter fills as the charge does") {
    start();
    const auto filled = [&] { return picture().find({255, 200, 64}).value_or(Box{}).width; };
    key("Space", true);
    wait(9);
    CHECK(filled() == 0);
    shell->change([](Options& it) { it.charge_meter = true; });
    CHECK(filled() == 9);
    wait(18);
    CHECK(filled() == 27);
    key("Space", false);
    wait(2);
    CHECK(filled() == 0);
}

TEST_CASE_METHOD(ShellFixture, "two presses make the jump that a hold between them would") {
    start();
    shell->change([](Options& it) { it.press_twice = true; });
    tap({"Space"});
    wait(8);
    SECTION("straight through") { wait(10); }
    SECTION("across a pause") {
        shell->handle(host::FocusChanged{false});
        tap({"Enter", "Space"});
        wait(8);
    }
    hold("Space", 10);
    tap({"Space"}); // in the air, which begins no charge
    wait(100);

    World held{load_level(level)};
    for (int tick = 0; tick < now(); ++tick) held.tick({.jump = tick < 20});
    CHECK(session->world().hash() == held.hash());

    tap({"Space"}); // a full charge jumps by itself, once
    wait(200);
    CHECK(progress().jumps == 2);
}

TEST_CASE_METHOD(ShellFixture, "a slower game has fewer frames in play, and as many in the menus") {
    start();
    shell->change([](Options& it) { it.speed = 50; });
    host::Pacer pacer;
    pacer.set_speed(shell->speed());
    CHECK(pacer.until_next_tick() == std::chrono::milliseconds{34});
    CHECK(pacer.advance(std::chrono::milliseconds{340}) == 10);
    tap({"Escape"});
    CHECK(shell->speed() == 100);
}

TEST_CASE_METHOD(ShellFixture, "--scale lasts for one start, and is not remembered with other options") {
    start({.scale = 2});
    tap({"Tab"});
    CHECK(shell->options().scale == 2);
    start();
    CHECK(shell->options() == Options{.timer = host::Timer::time});
}

} // namespace steeple::test::options_test
