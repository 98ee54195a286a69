#include "session/session_tools.hpp"
#include "shell_fixture.hpp"
#include "support/says.hpp"

#include <steeple/paths.hpp>
#include <steeple/steeple.hpp>
#include <steeple/text.hpp>

#include <catch2/catch.hpp>
#include <fmt/format.h>

namespace steeple::test::runners_test {

namespace fs = std::filesystem;
namespace {

struct Runner : ShellFixture {
    void win() {
        hold("Right", 140);
        while (session->proving()) wait(1);
        wait(40);
    }
    void give_areas() {
        write_file(level / "level.json",
                   R"({"goal": {"screen": 2, "x": 400, "y": 0, "width": 80, "height": 360}, "areas": [
        {"name": "Yard", "first_screen": 1, "last_screen": 1}, {"name": "Roof", "first_screen": 2, "last_screen": 2}]})");
    }
};

} // namespace

TEST_CASE("the picture fills a room that whole numbers would waste") {
    using host::Scaling;
    const auto height = [](Point room, Scaling scaling) {
        return host::Viewport::fit(room, {480, 360}, scaling).size_of({480, 360}).y;
    };
    CHECK(height({900, 650}, Scaling::automatic) == 650);
    CHECK(height({900, 650}, Scaling::whole) == 360);
    CHECK(height({1366, 768}, Scaling::automatic) == 720);
    CHECK(height({1366, 768}, Scaling::fit) == 768);
}

TEST_CASE("other scripts have their own shapes, and wrap") {
    const host::Font font{assets_folder() / "font.txt"};
    const auto picture_of = [&](const char* text) {
        Canvas canvas;
        font.draw(canvas, {2, 4}, text);
        return Picture::of(canvas).pixels;
    };
    for (const char* letter : {"ш", "ジ", "鐘", "점", "ł"}) CHECK(picture_of(letter) != picture_of("?"));
    CHECK(font.wrap("a 鐘を鳴らす。", 50) == std::vector<std::string>{"a 鐘を鳴", "らす。"});
    CHECK(font.wrap("점프 점프왕", 50) == std::vector<std::string>{"점프", "점프왕"});
}

TEST_CASE_METHOD(Runner, "the splits and the notices keep clear of the hero") {
    give_areas();
    start();
    tap({"Tab", "Tab"});
    for (int i = 0; i < 3; ++i) shell->game().say(std::string(60 + i, 'm'));
    for (const Vec2 place : {Vec2{400, 20}, {60, 20}, {230, 302}, {230, 330}}) {
        session->world().player()->body().position = place;
        const std::optional<Box> hero = picture().hero();
        CHECK((hero && hero->height >= 18));
    }
}

TEST_CASE_METHOD(Runner, "an area's time is when it ended, and best segments last") {
    give_areas();
    start();
    wait(30);
    session->world().player()->respawn({300, -58});
    wait(5);
    const host::Segment yard = shell->game().history().segments(*session).at(0);
    CHECK((yard.end.tick == 31 && yard.best_length == 31));
    start();
    session->new_run();
    wait(1);
    CHECK(shell->game().history().segments(*session).at(0).best_length == 31);
    tap({"Escape"});
    choose({"Practice", "Screen 2"});
    CHECK((session->practising() && body().screen == 1));
}

TEST_CASE_METHOD(Runner, "a practice and its savestates last across a restart, and leave the run alone") {
    start();
    wait(10);
    tap({"Escape"});
    choose({"Practice", "From here"});
    hold("Left", 20);
    tap({"F5"});
    const float saved = body().position.x;
    hold("Left", 20);
    wait(1);
    const float left_at = body().position.x;
    start({.title = true});
    CHECK((body().position.x == 231 && !session->marks().any()));
    plug_in(xbox_pad);
    go_to("Practice");
    tap_pad(0);
    tap_pad(0);
    CHECK(body().position.x == left_at);
    tap({"F9"});
    CHECK(body().position.x == Approx(saved).margin(2));
}

TEST_CASE_METHOD(Runner, "a win can be watched, raced and deleted, and N starts again") {
    start();
    win();
    const auto best = session->best_ticks();
    REQUIRE(best);
    tap({"N"});
    CHECK((page() == "play" && now() < 5));
    win();
    choose({"Watch"});
    CHECK((session->playing() && reads("Charge 0")));
    tap({"Escape"});
    choose({"Back to my climb"});
    wait(40);
    tap({"N"});
    write_file(session->replay_path().parent_path() / "friend.tas", "60,L");
    tap({"Escape"});
    choose({"Replays", "friend", "Race"});
    shell->resume();
    wait(60);
    CHECK(host::rivals_of(*session).at(0).ghost.position.x < 150);
    CHECK((session->best_ticks() == best && !session->marks().any()));
    tap({"Escape"});
    choose({"Replays", "friend", "Delete", "Delete it"});
    CHECK((page() == "Replays" && !reads("friend") && host::rivals_of(*session).empty()));
}

TEST_CASE_METHOD(Runner, "playback shows its place, keeps savestates across an edit, and takes new ticks") {
    const fs::path file = write_file(folder / "run.tas", "# Warm up\n10,L\n# Leap\n20,J\n50\n");
    start();
    shell->game().watch(file);
    wait(5);
    tap({"F5"});
    wait(13);
    CHECK((reads("run.tas:4") && reads("Leap") && reads("Charge 10")));
    tap({"2", "F5"});
    write_file(file, "# Warm up\n10,L\n# Leap\n5,J\n500\n");
    while (session->last_tick() != 515) wait(1);
    CHECK((session->slot_tick(1) && !session->slot_tick(2)));

    session->seek(100);
    tap({"T"});
    hold("Right", 30);
    hold("R", 5);
    tap({"F6"});
    CHECK_THAT(read_file(file), Catch::StartsWith("# Warm up\n10,L\n# Leap\n5,J\n") && Catch::Contains(",R"));
    CHECK(load_inputs(file).ticks() < 130);
    CHECK_THAT(read_file(folder / "run.old1.tas"), Catch::Contains("500"));
}

TEST_CASE_METHOD(Runner, "binding a shortcut's key says what has lost it") {
    start();
    shell->rebind(host::Device::keyboard, [](host::KeyMap& keys) { keys.bind("jump", 1, "R"); });
    CHECK(reads("R was the key for 'Hold to rewind'"));
}

} // namespace steeple::test::runners_test
