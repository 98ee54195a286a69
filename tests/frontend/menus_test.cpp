// The title, the pause, the end, the levels and the mods, as a player goes through them.
#include "shell_fixture.hpp"
#include "support/callback.hpp"
#include "tower.hpp"

#include <steeple/input.hpp>
#include <steeple/mod_code.hpp>
#include <steeple/nodes.hpp>
#include <steeple/paths.hpp>
#include <steeple/settings.hpp>
#include <steeple/task_graph.hpp>

#include <catch2/catch.hpp>

#include <thread>

namespace steeple::test::menus_test {
using Catch::Contains;

namespace {

/// A setting of each type, and a button that says a line.
class Herald : public Mod {
    void setup() override {
        const Settings settings{world()};
        settings.declare({"herald.loud", "Loud", "Shouts", SettingType::on_off, 0});
        settings.declare({"herald.pitch", "Pitch", "", SettingType::number, 0, -1, 1, 0.1F});
        settings.declare(
            {.name = "herald.voice", .label = "Voice", .type = SettingType::choice, .choices = {"Crow", "Owl"}});
        Texts{world()}.add_filter({"herald.owl"}, [](const WorldView& view, TextLine& line) {
            if (Settings{view}.get("herald.voice") == 1) line.text = "Hoo";
            return Verdict::keep;
        });
    }
};

/// An ending as the sample's characters have one, which lasts 200 ticks from the start.
class SlowEnding : public Mod {
    void setup() override {
        world().tasks().assemble(nodes::wait(200), OnCompletion::keep, world().entities().spawn("ending"));
    }
};

} // namespace

TEST_CASE_METHOD(ShellFixture, "the title offers Continue only when there is a climb, and a new game asks first") {
    start({.title = true});
    CHECK(row().label == "New game");
    wait(20);
    tap({"Escape"});
    CHECK((page() == "title" && now() == 0));
    choose({"New game"});
    hold("Right", 30);
    tap({"Escape"});
    choose({"Save and quit"});
    CHECK(shell->has_quit());

    start({.title = true});
    CHECK(row().label == "Continue");
    CHECK(reads("Screen 1, 0:00.51"));
    choose({"New game"});
    CHECK(page() == "Start again?");
    SECTION("the first answer keeps the climb") {
        tap({"Enter"});
        choose({"Continue"});
        CHECK((page() == "play" && now() == 30));
    }
    SECTION("the second gives it up") {
        choose({"Start a new game"});
        CHECK((page() == "play" && now() == 0));
    }
    const std::int64_t before = now();
    wait(5);
    CHECK(now() == before + 5);
    CHECK(!session->marks().any());
}

TEST_CASE_METHOD(ShellFixture, "the key that closes a menu does not jump, and a direction that is still held counts") {
    start();
    tap({"P"});
    CHECK(page() == "Paused");
    key("Right", true);
    hold("Space", 11);
    wait(10);
    CHECK(progress().jumps == 0);
    CHECK(body().position.x == 231 + 30);
}

TEST_CASE_METHOD(ShellFixture, "a pause, a lost focus or an unplugged pad keeps a charge until jump is held again") {
    start();
    key("Space", true);
    wait(10);
    SECTION("focus") { shell->handle(host::FocusChanged{false}); }
    SECTION("pad") { shell->handle(host::PadUnplugged{}); }
    SECTION("Escape") { tap({"Escape"}); }
    key("Space", false);
    wait(50);
    REQUIRE(page() == "Paused");
    tap({"Space"});
    key("Right", true);
    wait(50);
    CHECK(now() == 10);
    CHECK(reads("Go on with the charge"));
    hold("Space", 10);
    wait(1);

    World unbroken{load_level(level)};
    for (int tick = 0; tick < 21; ++tick) unbroken.tick({.right = tick >= 10, .jump = tick < 20});
    CHECK(session->world().hash() == unbroken.hash());
    CHECK(!session->marks().any());
}

TEST_CASE_METHOD(ShellFixture, "practice mode freezes without a menu over the picture") {
    start({.practice = true});
    SECTION("by the pause key") { tap({"P"}); }
    SECTION("by losing the focus") { shell->handle(host::FocusChanged{false}); }
    wait(10);
    CHECK((page() == "play" && now() == 0));
    tap({"P"});
    CHECK(now() == 2);
}

TEST_CASE_METHOD(ShellFixture, "a pad and the mouse work the menus too") {
    start({.title = true});
    SECTION("pad") {
        plug_in(unknown_pad);
        pad->tilt_hat(SDL_HAT_DOWN);
        wait(27);
        pad->tilt_hat(SDL_HAT_CENTERED);
        wait(30);
        CHECK(row().label == "Practice"); // one step for the push, and one as it is held
        tap_pad(0);
        CHECK(page() == "Practice");
        CHECK(reads("Button 2"));
        tap_pad(1);
        CHECK(page() == "title");
    }
    SECTION("mouse") {
        const auto click = [&](const std::string& text, int across = 2) {
            const Point at = find_text(picture(), text).value();
            shell->handle(host::Click{host::MouseButton::left, {70 + 2 * (at.x + across), 30 + 2 * at.y}, true},
                          {{70, 30}, 2});
        };
        click("Options");
        click("Ghost");
        click("Music", 190);
        CHECK(!shell->options().ghost);
        CHECK(shell->options().music_volume == 90);
    }
}

TEST_CASE_METHOD(ShellFixture, "a win opens the end screen, and its ghost runs beside the next climb") {
    start();
    key("Right", true);
    while (!progress().won) wait(1);
    key("Right", false);
    tap({"Space"}); // too soon to be meant for the menu
    REQUIRE(page() == "The bell is rung");
    CHECK((reads("Your best!") && reads("Short")));
    wait(30);
    choose({"Statistics"});
    go_to("Climbs won");
    CHECK(row().value == "1");
    tap({"Escape", "Escape"});
    wait(30);
    CHECK(page() == "play");

    tap({"Escape"});
    choose({"New game"});
    wait(61);
    const Picture with_ghost = picture();
    key("G", true);
    CHECK(with_ghost.at(231 + 90 + 9, 315) != picture().at(231 + 90 + 9, 315));
}

TEST_CASE_METHOD(ShellFixture, "the menus answer at once in a run that is begun straight from the end screen") {
    start();
    key("Right", true);
    while (!progress().won) wait(1);
    key("Right", false);
    wait(2);
    REQUIRE(page() == "The bell is rung");
    tap({"N", "Escape", "Down", "Enter"});
    CHECK(page() == "Statistics");
}

TEST_CASE_METHOD(ShellFixture, "the end screen waits for a level's ending, during which the hero stays put") {
    own_mods = {mod_from_class<SlowEnding>({.id = "slow_ending", .version = "1.0.0"})};
    start();
    key("Right", true);
    wait(130);
    REQUIRE(progress().won);
    const float x = body().position.x;
    wait(30);
    CHECK((page() == "play" && body().position.x == x));
    SECTION("to its end") { wait(45); }
    SECTION("unless it is skipped") { tap({"Escape"}); }
    CHECK(page() == "The bell is rung");
}

TEST_CASE_METHOD(ShellFixture, "each level of the menu keeps its own climb, and one that cannot be played says why") {
    const std::string long_title = "Château de la " + std::string(300, 'W');
    write_level(data / "levels" / "mine", long_title);
    write_file(data / "levels" / "cracked" / "level.txt", "#?#\n");
    write_file(write_level(data / "levels" / "needy", "") / "level.json",
               R"({"title": "Needy", "required_mods": ["dash"]})");
    write_file(write_level(data / "levels" / "daubed", "Daubed") / "themes.txt", "no section");
    start();
    hold("Right", 20);
    const auto open_levels = [&] {
        tap({"Escape"});
        choose({"Title screen", "Levels"});
    };
    open_levels();
    CHECK(row().label == "Short");
    go_to("cracked");
    CHECK_THAT(row().help, Contains("level.txt"));
    choose({"cracked", "Daubed"});
    CHECK(reads("themes.txt"));
    choose({"Needy"});
    CHECK(reads("'Needy' cannot be played without the mod 'dash'."));
    CHECK((page() == "Levels" && now() == 20));

    go_to(long_title);
    CHECK((reads("Château de la W") && reads("W…") && reads("2 screens")));
    choose({long_title});
    hold("Left", 11);
    CHECK((session->world().level()->title == long_title && body().position.x == 231 - 15));
    open_levels();
    choose({"Short"});
    CHECK((page() == "play" && now() == 20 && !session->marks().any()));
    CHECK(session->flush());
}

TEST_CASE_METHOD(ShellFixture, "a level's broken save stays on screen until it is mended") {
    start();
    const auto comes_to = [&](const Callback<bool>& condition) {
        for (int tries = 0; tries < 400 && !condition(); ++tries) {
            std::this_thread::sleep_for(std::chrono::milliseconds{50});
            wait(1);
        }
        return condition();
    };
    const auto has_alert = [&] { return picture().find(host::bad).has_value(); };
    REQUIRE(!has_alert());
    write_file(level / "level.json", "{");
    REQUIRE(comes_to(has_alert));
    wait(2000);
    CHECK(has_alert());
    write_level(level, "Mended");
    CHECK(comes_to([&] { return session->world().level()->title == "Mended"; }));
    CHECK(!has_alert());
}

TEST_CASE_METHOD(ShellFixture, "the mods menu switches mods, and only one that changes the rules costs the record") {
    install("dash");
    install("quiet_mode");
    write_file(data / "mods.json", R"({"dash": false, "quiet_mode": false})");
    start();
    hold("Right", 21);
    const auto is_heard = [&] {
        Texts{session->world().local()}.say({"Mind the gap.", "The guard"});
        wait(1);
        return reads("Mind the gap.") && reads("The guard");
    };
    CHECK(is_heard());
    tap({"Escape"});
    choose({"Mods"});
    go_to("quiet_mode");
    tap({"Right", "Escape", "Escape"});
    CHECK(!is_heard());
    CHECK(!session->marks().any());

    tap({"Escape"});
    choose({"Mods", "dash", "Enabled"});
    go_to("Dash speed");
    tap({"Right", "Right"});
    choose({"Dash"});
    tap({"Z", "Down", "Enter"});
    plug_in(xbox_pad);
    tap_pad(2);
    tap({"Escape", "Escape", "Escape"});
    CHECK(session->marks().rule_modded);

    start();
    plug_in(xbox_pad);
    const float x = body().position.x;
    tap({"X"});
    SECTION("by its new key") { tap({"Z"}); }
    SECTION("by its pad button, which no longer jumps") { tap_pad(2); }
    wait(30);
    CHECK(body().position.x == x + 12 * 6);
    CHECK(progress().jumps == 0);
}

TEST_CASE_METHOD(ShellFixture, "a mod that cannot be loaded gives its reason, and one that the level needs stays on") {
    install("dash");
    write_file(folder / "mods" / "torn.so", "not a library");
    write_file(level / "level.json", R"({"title": "Needy", "required_mods": ["dash"]})");
    start({.title = true});
    CHECK(reads("Mod 'torn' is left out."));
    choose({"Mods"});
    go_to("torn");
    CHECK(row().value == "Failed");
    CHECK_THAT(row().help, Catch::Equals(watcher->mods().statuses.back().reason, Catch::CaseSensitive::No));
    choose({"dash", "Enabled"});
    CHECK(reads("'Needy' cannot be played without the mod 'dash'."));
    CHECK(row().on == true);
    CHECK(load_mod_choices(data).at("dash"));
    CHECK(session->world().mods().size() == 1);
}

TEST_CASE_METHOD(ShellFixture, "a program's own session gets a pause menu with its mods' settings, and no title") {
    session.emplace(load_level(level), SessionOptions{{{mod_from_class<Herald>(
                                           {.id = "herald", .version = "1.0.0", .category = ModCategory::observer})}}});
    shell.emplace(tower::game(), *session, PlayOptions{.muted = true}, 3);
    tap({"Escape"});
    CHECK_THROWS(go_to("Title screen"));
    choose({"Mods", "herald", "Loud", "Voice"});
    go_to("Pitch");
    tap({"Right", "Right", "Right"});
    CHECK(Settings{session->world()}.get("herald.pitch") == 0.3F);
    CHECK(Settings{session->world()}.on("herald.loud"));
    tap({"Escape", "Escape", "Escape"});
    Texts{session->world().local()}.say({"Caw"});
    wait(1);
    CHECK((reads("Hoo") && !reads("Caw") && !session->marks().any()));
    tap({"Tab", "Escape"});
    choose({"Quit"});
    CHECK((shell->has_quit() && !exists(data)));
}

} // namespace steeple::test::menus_test
