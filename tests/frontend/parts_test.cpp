// The parts of the front end that need neither a window nor a world.
#include "base/run_time.hpp"
#include "frontend/audio/synth.hpp"
#include "frontend/draw/font.hpp"
#include "frontend/hud/run_words.hpp"
#include "frontend/input/button_latch.hpp"
#include "frontend/window/pacer.hpp"
#include "frontend/window/viewport.hpp"
#include "look/hero.hpp"
#include "look/menu_ornaments.hpp"
#include "support/files.hpp"
#include "support/one_of.hpp"

#include <steeple/paths.hpp>

#include <catch2/catch.hpp>

namespace steeple::test::parts_test {
using namespace steeple::host;
using namespace std::chrono_literals;
using Catch::Contains;

namespace {

std::string jump_over(ButtonLatch& latch, int ticks) {
    std::string held;
    while (ticks-- > 0) held += latch.next_tick().jump ? 'J' : '.';
    return held;
}

} // namespace

TEST_CASE("ticks take 17 ms whatever the frame rate") {
    const int frames_a_second = ONE_OF(5, 30, 60, 144, 1000);
    Pacer pacer;
    int ticks = 0;
    for (int frame = 0; frame < frames_a_second * 60; ++frame)
        ticks += pacer.advance(std::chrono::nanoseconds{1s} / frames_a_second);
    CHECK(ticks == 60000 / 17);
}

TEST_CASE("the pacer keeps a remainder and drops a long stall") {
    Pacer pacer;
    CHECK(pacer.advance(16ms) == 0);
    CHECK(pacer.until_next_tick() == 1ms);
    CHECK(pacer.advance(3ms) == 1);
    CHECK(pacer.until_next_tick() == 15ms);
    CHECK(pacer.advance(8h) == Pacer::catch_up_limit);
    CHECK(pacer.advance(0ms) == 0);
}

TEST_CASE("the picture is scaled by a whole number and centred") {
    const auto [room, scale, corner] = ONE_FROM(Table<Point, int, Point>{{{480, 360}, 1, {0, 0}},
                                                                         {{959, 720}, 1, {239, 180}},
                                                                         {{1920, 1080}, 3, {240, 0}},
                                                                         {{400, 300}, 1, {-40, -30}}});
    const Viewport viewport = Viewport::fit(room);
    CHECK(viewport.scale == scale);
    CHECK(viewport.corner.x == corner.x);
    CHECK(viewport.corner.y == corner.y);
}

TEST_CASE("no press and no release between two ticks is lost") {
    ButtonLatch latch;
    const auto key = [&](std::initializer_list<bool> downs, int source = 0) {
        for (const bool down : downs) latch.set(Button::jump, source, down);
    };
    SECTION("a tap") {
        key({true, false});
        CHECK(jump_over(latch, 3) == "J..");
    }
    SECTION("two taps") {
        key({true, false, true, false});
        CHECK(jump_over(latch, 5) == "J.J..");
    }
    SECTION("a release and then a press") {
        key({true});
        CHECK(jump_over(latch, 2) == "JJ");
        key({false, true});
        CHECK(jump_over(latch, 3) == ".JJ");
    }
    SECTION("a button is down while any of its keys is") {
        key({true, true}, 1);
        key({true, false}, 2);
        CHECK(jump_over(latch, 2) == "JJ");
        key({false}, 1);
        CHECK(jump_over(latch, 2) == "..");
    }
    SECTION("taps during a pause are dropped, and a held key is kept") {
        key({true, false, true});
        latch.skip_taps();
        CHECK(jump_over(latch, 3) == "JJJ");
    }
    SECTION("a release of a key that was down before the focus went does nothing") {
        key({true});
        latch.release_all();
        key({false});
        CHECK(jump_over(latch, 2) == "..");
    }
}

TEST_CASE("times count 17 ms a tick") {
    CHECK(format_time(0) == "0:00.00");
    CHECK(format_time(3650) == "1:02.05");
    CHECK(format_time(211886) == "1:00:02.06");
}

TEST_CASE("text wraps at spaces, breaks long words and keeps characters whole") {
    const Font font{assets_folder() / "font.txt"};
    using Lines = std::vector<std::string>;
    CHECK(font.wrap("one two three", font.width("one two")) == Lines{"one two", "three"});
    CHECK(font.wrap("aaaaa\nb", font.width("aa")) == Lines{"aa", "aa", "a", "b"});
    CHECK(font.wrap("ééé", font.width("ee")) == Lines{"éé", "é"});
    CHECK(font.wrap("one two three", font.width("three"), 2) == Lines{"one", "two…"});
    CHECK(font.shorten("ééé", font.width("eee")) == "ééé");
    CHECK(font.shorten("éééééé", font.width("ee…")) == "éé…");
}

TEST_CASE("the font has each letter of Latin-1, however it is encoded") {
    const Font font{assets_folder() / "font.txt"};
    const auto look_of = [&](const std::string& text) {
        Canvas canvas;
        font.draw(canvas, {4, 4}, text);
        std::string dots;
        canvas.for_each_pixel({0, 0, 16, 16},
                              [&](int, int, Pixel pixel) { dots += pixel == TextStyle{}.colour ? '#' : '.'; });
        return dots;
    };
    std::set<std::string> looks{look_of("?")};
    for (char letter = 'A'; letter <= 'z'; ++letter) looks.insert(look_of({letter}));
    for (int code = 0xC0; code <= 0xFF; ++code) {
        if (code == 0xF7) continue; // the division sign
        CAPTURE(code);
        const std::string look = look_of({'\xC3', static_cast<char>(code - 0x40)});
        CHECK(looks.insert(look).second);
        CHECK(look == look_of({static_cast<char>(code)}));
    }
    CHECK(look_of("e\xCC\x81") == look_of("é"));
    CHECK(look_of("🔔") == look_of("?"));
}

TEST_CASE("the hero crouches deeper as the charge goes on, and recovers from a landing") {
    tower::HeroLook look;
    const auto squash_after = [&](int ticks) {
        while (ticks-- > 0) look.tick();
        return look.style().squash;
    };
    look.show({STEEPLE_POSE_CHARGE, false});
    CHECK(look.style().mirrored);
    const float early = squash_after(5);
    CHECK(squash_after(25) > early);
    look.show({STEEPLE_POSE_RISE, true});
    CHECK(squash_after(1) < 0);
    look.show({STEEPLE_POSE_IDLE, true});
    CHECK(squash_after(1) > 0);
    CHECK(squash_after(9) == 0);
}

TEST_CASE("a bad asset is refused with its file, line and cure") {
    const test::TempFolder folder;
    const auto file = [&](const std::string& text) { return test::write_file(folder / "asset.txt", text); };
    const std::string palette = "[palette]\noutline = 000000\nr = ff0000\n";
    CHECK_THROWS_WITH(tower::load_hero(folder / "hero.txt"), Contains("hero.txt: this asset is missing"));
    CHECK_THROWS_WITH(tower::load_hero(file("")), Contains("asset.txt: this asset is empty"));
    CHECK_THROWS_WITH(tower::load_hero(file("rr\n")), Contains("asset.txt:1: this line is in no section"));
    CHECK_THROWS_WITH(tower::load_hero(file(palette + "[idle]\nrr\nr\n")), Contains("asset.txt:6: this row is 1 wide"));
    CHECK_THROWS_WITH(tower::load_hero(file(palette + "[idle]\nrx\n")), Contains("does not set 'x'"));
    CHECK_THROWS_WITH(tower::load_hero(file(palette + "[idle]\nrr\n")), Contains("there is no sprite 'blink'"));
    CHECK_THROWS_WITH(tower::MenuOrnaments(file("[bell]\n#\n"), "logo", 1),
                      Contains("asset.txt: there is no shape 'logo'"));
    CHECK_THROWS_WITH(Font{file("[ab]\n##\n")}, Contains("asset.txt:2: this row draws 1"));
    CHECK_THROWS_WITH(synthesise(read_asset(file("[a]\nsine 1 1 0 1e9 1\n"))[0]), Contains("asset.txt:2: '1e9'"));
}

} // namespace steeple::test::parts_test
