// Keys by position, on other layouts, and the shortcuts. window_input_test.cpp has the same with a real X keyboard.
#include "shell_fixture.hpp"
#include "support/one_of.hpp"

#include <catch2/catch.hpp>

namespace steeple::test::keyboards_test {
namespace {

/// The part of AZERTY that differs among the letters.
const host::DeviceLayout french{host::Device::keyboard,
                                true,
                                {{"Q", "A"}, {"A", "Q"}, {"W", "Z"}, {"Z", "W"}, {"Semicolon", "M"}, {"M", ","}},
                                {{"A", "Q"}, {"Q", "A"}, {"Z", "W"}, {"W", "Z"}, {"M", "Semicolon"}, {"Comma", "M"}}};

} // namespace

TEST_CASE_METHOD(ShellFixture, "the defaults stay in their places on any layout, and show its letters") {
    write_file(data / "settings.json", R"({"format": 1, "keyboard": {"left": ["Left", "A"], "up": ["Up", "W"]}})");
    start();
    const auto [layout, label] = ONE_FROM(Table<host::DeviceLayout, std::string>{
        {french, "Q"},
        {{host::Device::keyboard, true, {{"A", "Ф"}}}, "Ф"},
        {{host::Device::keyboard, true, {{"A", "ش"}}}, "A"}}); // which the font lacks
    shell->handle(layout);
    hold("A", 11);
    CHECK(body().position.x == 231 - 15);
    tap({"Escape"});
    choose({"Options", "Keyboard"});
    CHECK(row().keys == std::vector<std::string>{"←", label, host::empty_cell});
}

TEST_CASE_METHOD(ShellFixture, "keys that release 0.1.0 stored by letter stay under the same fingers") {
    using Names = std::vector<std::string>;
    create_directories(data);
    copy_file(source_dir() / "tests/compatibility/releases/0.1/stored/data/settings.json", data / "settings.json");
    const auto bound_to = [&](const std::string& action) {
        return shell->game().controls().keys(host::Device::keyboard).of(action);
    };
    // As it was left, after another option has been written, and after a key has been.
    for (int stage = 0; stage < 3; ++stage) {
        start();
        shell->handle(french);
        CHECK(bound_to("jump") == Names{"W", "Tab"});
        CHECK(bound_to("left") == Names{"Left", "A"});
        CHECK(bound_to("up") == Names{"Up"});
        CHECK((bound_to("timer").empty() && bound_to("mute") == Names{"M"}));
        CHECK(shell->options().keyboard.by_position == (stage == 2));
        tap({"G"});
        if (stage == 1) shell->rebind(host::Device::keyboard, [](host::KeyMap& keys) { keys.bind("down", 1, "X"); });
    }
}

TEST_CASE_METHOD(ShellFixture, "keys that were chosen without scancodes are still letters once there are some") {
    start();
    shell->handle(host::DeviceLayout{host::Device::keyboard, false});
    tap({"Escape"});
    choose({"Options", "Keyboard", "Jump"});
    tap({"M"});
    start();
    shell->handle(french);
    tap({"Semicolon"});
    CHECK(progress().jumps == 1);
}

TEST_CASE_METHOD(ShellFixture, "every shortcut can be rebound or removed, and the messages follow") {
    start();
    tap({"H"});
    REQUIRE(page() == "Shortcuts");
    for (const host::Shortcut& shortcut : host::shortcuts()) {
        choose({shortcut.label});
        tap({"F7"});
        CHECK(shell->options().keyboard.action_of("F7") == shortcut.name);
    }
    choose({"Practice mode"});
    tap({"K"});
    choose({"Inspector"});
    tap({"I"});
    choose({"Hold to rewind"});
    tap({"F11"});

    start();
    wait(20);
    tap({"F1", "F2", "F11"});
    CHECK((reads("which K switches on") && !shell->inspecting() && !shell->options().fullscreen));
    tap({"K", "I"});
    hold("F11", 20);
    CHECK((now() == 0 && shell->inspecting()));

    tap({"Escape"});
    choose({"Options", "Shortcuts", "Restore the defaults", "Restore the defaults"});
    CHECK(shell->options() == host::Options{});
}

TEST_CASE_METHOD(ShellFixture, "a mod's key is the one with its letter, wherever the layout has that") {
    install("dash");
    start();
    shell->handle(french);
    tap({"Escape"});
    choose({"Options", "Keyboard", "Dash"});
    tap({"Semicolon"});
    CHECK(row().keys == std::vector<std::string>{"M"});
    CHECK_THAT(read_file(data / "settings" / "dash.json"), Catch::Contains("\"M\""));
    tap({"Escape", "Escape", "Escape", "Semicolon"});
    wait(30);
    CHECK(body().position.x == 231 + 60);
}

} // namespace steeple::test::keyboards_test
