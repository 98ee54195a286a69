#include "base/text_file.hpp"
#include "frontend/editor/screen_markers.hpp"
#include "on_screen.hpp"

#include <steeple/steeple.hpp>

#include <catch2/catch.hpp>
#include <fmt/format.h>

#include <csignal>

namespace steeple::test::window_editor_test {

namespace fs = std::filesystem;
namespace {

/// The editor fills the top 1280 x 720 pixels of the desktop.
struct Maker : OnScreen {
    /// Of a pixel of the world, in the view that the editor opens with.
    static Point on_map(int x, int y) { return {x + 353, y + 338}; }

    void start_editor(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), steeple_program());
        arguments.insert(arguments.end(), {"--no-mods", "--data", folder / "data"});
        game.emplace(arguments,
                     ProcessOptions{.environment = {{"DISPLAY", desktop.name()}, {"SDL_AUDIODRIVER", sound_driver}}});
    }
    /// The editor takes one press a frame. So the taps of Shift give a list frames to open in, on any machine.
    void click(Point place) const {
        desktop.xdotool(
            fmt::format("mousemove {} {} key Shift_L mousedown 1 mouseup 1 key Shift_L Shift_L", place.x, place.y));
    }
    void drag(Point from, Point to) const {
        desktop.xdotool(
            fmt::format("mousemove {} {} mousedown 1 mousemove {} {} mouseup 1", from.x, from.y, to.x, to.y));
    }
    /// By the colour of the verdict.
    bool says_climbable(bool climbable) {
        return comes_to_show([&](const Picture& picture) {
            for (int i = 0; picture.width == 1280 && i < 140 * 12; ++i)
                if (picture.at(995 + i % 140, 44 + i / 140) == (climbable ? rgb(0x8CE18C) : rgb(0xF08C80))) return true;
            return false;
        });
    }
};

} // namespace

TEST_CASE_METHOD(Maker, "a level is made, found unsolvable, mended, packed and played from another data folder") {
    start_editor({"--scale", "1"});
    REQUIRE(reads("Create"));
    desktop.focus(true);
    desktop.xdotool("key Up Up Return Return");
    REQUIRE(says_climbable(true));

    click({60, 374}); // ice
    drag(on_map(300, 330), on_map(340, 330));
    click({60, 414}); // a slope
    desktop.xdotool("key bracketleft");
    click(on_map(468, 324));
    click({50, 225}); // a crate
    click(on_map(384, 250));
    click({50, 183}); // a guard
    click(on_map(400, 320));
    desktop.xdotool("key Prior");
    click({1080, 167}); // the wind
    click({1080, 205});
    desktop.xdotool("key Next");
    click({60, 354}); // solid
    desktop.xdotool("key l");
    drag(on_map(12, 284), on_map(468, 284));
    REQUIRE(says_climbable(false));

    REQUIRE(eventually([&] {
        const std::vector<fs::path> drafts = host::sorted_entries(folder / "data/drafts");
        return drafts.size() == 1 && drafts[0].extension() == ".unsaved" &&
               read_file(drafts[0]).find(std::string(60, '#') + "\n#.") != std::string::npos;
    }));
    kill(game->id(), SIGKILL);
    game->wait();
    start_editor({"edit", folder / "data/levels/my_tower_1"});
    REQUIRE(says_climbable(false));
    desktop.focus(true);
    desktop.xdotool("key e bracketleft");
    drag(on_map(12, 284), on_map(468, 284));
    REQUIRE(says_climbable(true));

    desktop.xdotool(fmt::format("mousemove {} {} key Tab", on_map(200, 320).x, on_map(200, 320).y));
    REQUIRE(sees([](Box hero) { return hero.x < 600; }));
    desktop.xdotool("key Tab");
    REQUIRE(says_climbable(true));
    desktop.xdotool("key ctrl+e");
    const fs::path zip = folder / "data/levels/my_tower_1.zip";
    REQUIRE(eventually([&] { return fs::exists(zip); }));
    desktop.xdotool("key ctrl+q");
    ends_quietly();

    const Level made = load_level(folder / "data/levels/my_tower_1");
    CHECK((made.screen_count() == 3 && host::marker_on(made, 1, host::Marker::wind)));
    CHECK((std::ranges::count(made.tiles, MapTile{{0, 255, 255}}) > 5 &&
           std::ranges::count(made.tiles, MapTile{{255, 0, 0}}) == 1));
    CHECK_THAT(made.mod_data.at("props") + made.mod_data.at("characters"),
               Catch::Contains("crate") && Catch::Contains("guard"));

    fs::create_directories(folder / "friend");
    fs::rename(zip, folder / "friend/tower.zip");
    fs::remove_all(folder / "data");
    level = folder / "friend/tower.zip";
    launch();
    walk_right(6);
    quit();
}

} // namespace steeple::test::window_editor_test
