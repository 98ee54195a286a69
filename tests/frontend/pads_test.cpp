// Gamepads, through SDL and its virtual ones.
#include "shell_fixture.hpp"
#include "support/one_of.hpp"

#include <catch2/catch.hpp>

namespace steeple::test::pads_test {
TEST_CASE_METHOD(ShellFixture, "each family of pads jumps, pauses and works the menus, with its own names on screen") {
    const auto [model, start_button, south, east, menu] =
        ONE_FROM(Table<PadModel, int, std::string, std::string, std::string>{
            {xbox_pad, 7, "A", "B", "Start"},
            {playstation_pad, 9, "✕", "○", "Options"},
            {switch_pad, 10, "B", "A", "Plus"},
            {unknown_pad, 7, "Button 1", "Button 2", "Button 8"}});
    CAPTURE(menu);
    start();
    plug_in(model);
    tap_hat(SDL_HAT_LEFT);
    CHECK(body().position.x < 231);
    CHECK(reads(south));
    CHECK((reads(menu) && !reads("Space")));
    CHECK(shell->game().controls().label_for("jump", host::Device::pad) == south);
    CHECK(shell->game().controls().label(host::Device::pad, "East") == east);
    for (int button = 0; button < 4; ++button) {
        tap_pad(button);
        wait(30);
        CHECK(progress().jumps == button + 1);
    }

    tap_pad(start_button);
    REQUIRE(page() == "Paused");
    const std::string first = row().label;
    tap_hat(SDL_HAT_UP);
    CHECK(row().label == "Save and quit");
    tap_hat(SDL_HAT_DOWN);
    CHECK(row().label == first);
    tap_pad(1);
    CHECK(page() == "play");
}

TEST_CASE_METHOD(ShellFixture, "a pad that is unplugged in mid-charge keeps the charge for the next pad") {
    start();
    plug_in(ONE_OF(playstation_pad, unknown_pad));
    pad->press(0, true);
    wait(10);
    pad.reset();
    wait(50);
    REQUIRE(page() == "Paused");
    CHECK((now() == 10 && progress().jumps == 0));

    plug_in(switch_pad);
    tap_pad(0);
    wait(20);
    CHECK((reads("Go on with the charge") && now() == 10));
    pad->press(0, true);
    wait(10);
    pad->press(0, false);
    wait(1);
    World unbroken{load_level(level)};
    for (int tick = 0; tick < 21; ++tick) unbroken.tick({.jump = tick < 20});
    CHECK(session->world().hash() == unbroken.hash());
}

TEST_CASE_METHOD(ShellFixture, "two pads share the hero, and the prompts follow the one that was last pressed") {
    start();
    plug_in(xbox_pad);
    const VirtualPad second{playstation_pad};
    pad->press(0, true);
    wait(3);
    CHECK((reads("Start") && !reads("Options")));
    second.press(0, true);
    wait(3);
    CHECK((reads("Options") && !reads("Start")));
    pad->press(0, false);
    wait(3);
    CHECK(progress().jumps == 0);
    second.press(0, false);
    wait(2);
    CHECK(progress().jumps == 1);
}

TEST_CASE_METHOD(ShellFixture, "any button or axis of a pad that SDL does not know can be bound, and is remembered") {
    start();
    plug_in(unknown_pad);
    tap_pad(7);
    choose({"Options", "Gamepad", "Jump"});
    tap_pad(13);
    CHECK(reads("Button 14"));
    choose({"Pause"});
    for (const int position : {-90, -100}) { // a trigger that trembles at rest is not a press
        pad->push(2, position);
        wait(1);
    }
    pad->push(6, -100);
    wait(1);
    pad->push(6, 0);
    wait(1);
    CHECK(shell->options().pad.of("pause") == std::vector<std::string>{"Axis7Low"});

    start();
    plug_in(unknown_pad);
    tap_pad(13);
    CHECK(progress().jumps == 1);
    pad->push(6, -100);
    wait(1);
    CHECK(page() == "Paused");
}

TEST_CASE_METHOD(ShellFixture, "the old defaults become today's, so that Start pauses on any pad") {
    write_file(
        data / "settings.json",
        R"({"format": 1, "gamepad": {"jump": ["Button1", "Button2", "Button3", "Button4"], "pause": ["Button8"]}})");
    start();
    plug_in(playstation_pad);
    tap_pad(7);
    CHECK(page() == "play");
    tap_pad(9);
    CHECK(page() == "Paused");
}

TEST_CASE_METHOD(ShellFixture,
                 "buttons that release 0.1.0 stored by number stay the same buttons of the player's pad") {
    using Names = std::vector<std::string>;
    create_directories(data);
    copy_file(source_dir() / "tests/compatibility/releases/0.1/stored/data/settings.json", data / "settings.json");
    start();
    tap({"G"}); // which writes the file while there is no pad to go by
    start();
    const auto bound_to = [&](const std::string& action) {
        return shell->game().controls().keys(host::Device::pad).of(action);
    };
    CHECK(bound_to("jump") == Names{"South", "East", "North"});
    plug_in(playstation_pad);
    CHECK(bound_to("jump") == Names{"South", "East", "West"});
    CHECK(bound_to("mod:dash") == Names{"North", "RightTrigger"});
    CHECK(bound_to("up") == Names{"StickUp", "PadUp", "LeftShoulder"});
    tap_pad(9);
    REQUIRE(page() == "Paused");

    choose({"Options", "Gamepad", "Down"});
    tap_pad(5);
    CHECK_THAT(read_file(data / "settings.json"), Catch::Contains("\"Start\"") && !Catch::Contains("Button"));
}

} // namespace steeple::test::pads_test
