// Themes and scenery: their files, what a level gets from them, and that the picture tells the truth.
#include "frontend/scene/scene.hpp"
#include "look/terrain_painter.hpp"
#include "look/weather.hpp"
#include "support/files.hpp"
#include "support/one_of.hpp"
#include "support/room.hpp"
#include "support/says.hpp"
#include "tower.hpp"

#include <steeple/paths.hpp>

#include <cstring>
#include <random>

namespace steeple::test::scenery_test {

namespace {

constexpr int stock_screens = 26;

/// Each stock theme shows all its screens, in turn, on a level without areas.
struct Viewer {
    explicit Viewer(const Level& level) : world{level} { scene.enter(world); }

    /// Without the hero.
    Canvas look(int screen = 0) {
        world.player()->body().screen = screen;
        world.player()->body().position = {-100, 0};
        Canvas canvas;
        scene.draw(canvas, world);
        return canvas;
    }
    void wait(int ticks) {
        world.player()->respawn({231, 302});
        hold(world, {}, ticks);
    }

    World world;
    host::Scene scene{tower::game()};
};

int brightness(Pixel pixel) { return (2 * pixel.red + 5 * pixel.green + pixel.blue) / 8; }

bool same(const Canvas& a, const Canvas& b) {
    return std::memcmp(a.bytes(), b.bytes(), sizeof(Pixel) * screen_width * screen_height) == 0;
}

/// How many pixels differ, of every fourth in each direction.
int differences(const Canvas& a, const Canvas& b, Box box = whole_screen) {
    int count = 0;
    for (int y = box.y; y < box.y + box.height; y += 4)
        for (int x = box.x; x < box.x + box.width; x += 4)
            count += std::abs(brightness(a.at(x, y)) - brightness(b.at(x, y))) > 6 ? 1 : 0;
    return count;
}

/// The longest level run of pixels that are much brighter than those just above and a little below, as a ledge's are.
int longest_ledge(const Canvas& canvas) {
    int longest = 0;
    std::vector<int> light;
    for (const std::uint8_t* byte = canvas.bytes(); light.size() < std::size_t{screen_width} * screen_height; byte += 4)
        light.push_back((2 * byte[0] + 5 * byte[1] + byte[2]) / 8);
    for (const int* row = &light[screen_width]; row < &light[light.size() - std::size_t{8} * screen_width];
         row += screen_width)
        for (int x = 0, run = 0; x < screen_width; ++x) {
            run = row[x] > row[x - screen_width] + 35 && row[x] > row[x + 7 * screen_width] + 35 ? run + 1 : 0;
            longest = std::max(longest, run);
        }
    return longest;
}

const std::string black_theme = "[Mine]\nsky = 000000 000000 000000 000000 000000\nglow = ffff00\n"
                                "tones = 000010 000040 000070 0000a0 0000d0\ntop = ffffff eeeeee\n"
                                "stone = 101010 202020 303030 404040 505050\nmotes = drips\n";

/// A level in a folder, with its own themes.
struct OwnLevel {
    explicit OwnLevel(const std::string& scenery, const std::string& theme = black_theme + "screen = a\n") {
        write_file(folder / "art.txt", scenery);
        write_file(folder / "themes.txt", "[scenery]\nart.txt\n" + theme);
        level.source = folder / "level.txt";
    }
    [[nodiscard]] Canvas picture() const { return Viewer{level}.look(); }

    TempFolder folder;
    Level level = Room{}.level;
};

void read_scenery(const std::string& text) {
    const TempFolder folder;
    tower::Scenery{}.read(write_file(folder / "art.txt", text));
}

} // namespace

TEST_CASE("no two stock screens look alike, and no scenery looks like a ledge") {
    Viewer viewer{Room{stock_screens}.fill({0, 328, screen_width, 32}, {}).level};
    std::vector<Canvas> seen;
    for (int screen = 0; screen < stock_screens; ++screen) {
        CAPTURE(screen);
        const Canvas canvas = viewer.look(screen);
        CHECK(longest_ledge(canvas) < 18);
        int fewest = screen_width * screen_height;
        for (const Canvas& other : seen) fewest = std::min(fewest, differences(canvas, other));
        CHECK(fewest > 120 * 90 / 5);
        seen.push_back(canvas);
    }
    CHECK(longest_ledge(
              Viewer{Room{}.fill({0, 328, screen_width, 32}, {}).fill({200, 96, 24, 16}, paint::solid).level}.look()) ==
          24);
}

TEST_CASE("in any terrain, a pixel has a top's colour exactly when it stops the player and has air above") {
    const OwnLevel own{"[a]\n", black_theme + "screen = a\nabove = tuft\nbeneath = root\nshadow = 30\n"};
    Room room;
    std::mt19937 random{ONE_OF(1U, 2U, 3U)};
    for (int patch = 0; patch < 160; ++patch) {
        const auto tiles = [&](unsigned count) { return static_cast<int>(random() % count) * tile_size; };
        const Colour colour = std::array{paint::solid, paint::solid, paint::fake}[patch % 3];
        const Box box{tiles(55), tiles(36), 8 + tiles(4), 8 + tiles(3)};
        room.fill(box, colour).tile(box.x, box.y, patch % 3 == 0 ? paint::slope : colour);
    }
    room.level.source = own.level.source;
    Viewer viewer{room.level};
    const Canvas canvas = viewer.look();
    const auto blocks = [&](int x, int y) {
        return tower::blocks_at(viewer.world.terrain().tile(x / tile_size, y / tile_size), x % tile_size,
                                y % tile_size);
    };
    int tops = 0, lies = 0;
    for (int y = 1; y < screen_height; ++y)
        for (int x = 0; x < screen_width; ++x) {
            const bool is_top = blocks(x, y) && !blocks(x, y - 1);
            tops += is_top ? 1 : 0;
            lies += is_top != (canvas.at(x, y) == rgb(0xFFFFFF)) ? 1 : 0;
        }
    CHECK(tops > 1000);
    CHECK(lies == 0);
}

TEST_CASE("an area takes the theme of its name, and its screens take that theme's in turn") {
    const tower::Themes themes{assets_folder() / "themes.txt"};
    Level level;
    level.areas = {{"the cistern", 0, 9}, {"Nowhere", 10, 11}};
    CHECK(themes.setting_of(level, 0).theme.name == "The Cistern");
    CHECK(themes.setting_of(level, 3).index == 3);
    CHECK(!themes.setting_of(level, 3).mirrored);
    CHECK(themes.setting_of(level, 5).index == 1);
    CHECK(themes.setting_of(level, 5).mirrored);
    CHECK(themes.setting_of(level, 9).climb == Approx(3));
    CHECK(themes.setting_of(level, 11).theme.name == "The Buttresses");
    CHECK(themes.setting_of(level, 11).climb == 1);
    CHECK(themes.setting_of(level, stock_screens).theme.name == "The Churchyard");
    CHECK(themes.setting_of(level, stock_screens).mirrored);
    CHECK(themes.setting_of(level, screen_limit - 1).index == 1);
}

TEST_CASE("shapes land where their lines say") {
    const Canvas canvas = OwnLevel{"[dot]\nbox 0,0 2,2 : 6\n[a]\n"
                                   "box 10,10 20,10 : #ff0000\n"
                                   "box 0,0 15,15 : glow inside\n"
                                   "at 100,10 mirror repeat 2 10,0 at 5,0 dot : +3\n"
                                   "at 200,50 turn 90 scale 10,1 dot\n"
                                   "at 300,50 twin 0,0 20,20 : 12 50%\n"
                                   "ring 50,100 20 4 : 12 far 100\nring 50,200 20 4 : 12\n"
                                   "line 4 100,100 ~150,200 200,100 : 3\n"}
                              .picture();
    const Pixel black = rgb(0), red = rgb(0xFF0000);
    CHECK((canvas.at(29, 19) == red && canvas.at(30, 19) == black && canvas.at(29, 20) == black));
    CHECK((canvas.at(14, 14) == rgb(0xFFFF00) && canvas.at(9, 14) == black && canvas.at(15, 14) == red));
    for (const int x : {83, 93, 105, 115}) CHECK(canvas.at(x, 10) == rgb(0x0000A0));
    CHECK((canvas.at(199, 69) == rgb(0x000070) && canvas.at(205, 50) == black));
    CHECK((canvas.at(285, 68) == rgb(0x000068) && canvas.at(285, 55) == black));
    CHECK((canvas.at(32, 100) == black && canvas.at(32, 200) == rgb(0x0000D0) && canvas.at(60, 200) == black));
    CHECK((canvas.at(150, 150) == rgb(0x000040) && canvas.at(150, 190) == black));
}

TEST_CASE("scenery moves with the clock behind what is drawn after it, and sinks with the climb") {
    OwnLevel own{"[a]\ndrift 60 box 0,100 20,20 : #ff0000\nbox 70,100 20,20 : #00ff00\nsink 30 box 200,0 8,8 : glow\n",
                 black_theme + "screen = a\nscreen = a\n"};
    own.level.tiles = Room{2}.level.tiles;
    Viewer viewer{own.level};
    CHECK(viewer.look().at(5, 110) == rgb(0xFF0000));
    viewer.wait(60);
    const Canvas later = viewer.look();
    CHECK((later.at(5, 110) == rgb(0) && later.at(65, 110) == rgb(0xFF0000) && later.at(75, 110) == rgb(0x00FF00)));
    CHECK((later.at(204, 4) == rgb(0xFFFF00) && viewer.look(1).at(204, 34) == rgb(0xFFFF00)));
}

TEST_CASE("a lamp lights the backdrop and the stone, most at its centre") {
    const Canvas dark = OwnLevel{"[a]\n"}.picture();
    const Canvas lit = OwnLevel{"[a]\nlamp 100,320 60 : glow\n"}.picture();
    CHECK(brightness(lit.at(100, 315)) > brightness(lit.at(100, 275)));
    CHECK(brightness(lit.at(100, 275)) > brightness(dark.at(100, 275)));
    CHECK(brightness(lit.at(100, 336)) > brightness(dark.at(100, 336)));
    CHECK(lit.at(165, 320) == dark.at(165, 320));
}

TEST_CASE("water is blue, moves, and covers the fake tiles in it") {
    const Box pool{80, 200, 160, 128};
    const OwnLevel own{"[a]\n"};
    Room room;
    room.fill(pool, paint::water).fill({152, 160, 16, 168}, paint::fake).level.source = own.level.source;
    Viewer viewer{room.level};
    const Canvas first = viewer.look();
    const auto is_wet = [&](int x, int y) { return first.at(x, y).blue > first.at(x, y).red + 35; };
    CHECK((is_wet(100, 260) && is_wet(160, 260) && !is_wet(160, 180) && !is_wet(245, 260)));
    viewer.wait(40);
    CHECK(differences(first, viewer.look(), {80, 200, 160, 1}) > 5);
}

TEST_CASE("the weather travels with the wind, and is heavier the harder it blows") {
    const float wind = ONE_OF(-0.05F, 0.05F);
    const tower::Themes themes{assets_folder() / "themes.txt"};
    const auto air_after = [&](int ticks, float push) {
        tower::Weather weather;
        for (int tick = 0; tick < ticks; ++tick) weather.tick(push);
        Canvas canvas;
        weather.draw(canvas, themes.setting_of({}, 0).theme, {trait::snowy | trait::windy, 0, nullptr}, push);
        return canvas;
    };
    const auto overlap = [](const Canvas& first, const Canvas& second, int shift) {
        int count = 0;
        for (int y = 0; y < screen_height; ++y)
            for (int x = 10; x < screen_width - 10; ++x)
                count += first.at(x, y).blue > 20 && second.at(x + shift, y).blue > 20 ? 1 : 0;
        return count;
    };
    const Canvas first = air_after(100, wind), second = air_after(101, wind), calm = air_after(100, 0);
    const int downwind = wind > 0 ? 3 : -3;
    CHECK(overlap(first, second, downwind) > overlap(first, second, -downwind) + 40);
    CHECK(overlap(first, first, 0) > 2 * overlap(calm, calm, 0));
}

TEST_CASE("a level's own theme can be like a stock one") {
    Level named = Room{}.level;
    named.areas = {{"The Leads", 0, 0}};
    OwnLevel own{"[a]\n", "[Mine]\nlike = The Leads\n"};
    CHECK(same(own.picture(), Viewer{named}.look()));
    own.level.areas = {{"The Crypt", 0, 0}};
    named.areas = own.level.areas;
    CHECK(same(own.picture(), Viewer{named}.look()));
}

TEST_CASE("scenery may be typed loosely") {
    const Canvas tidy = OwnLevel{"[a]\nbox 10,10 20,10 : #ff00aa lit\n"}.picture();
    CHECK(same(tidy, OwnLevel{"\xEF\xBB\xBF[ A ]\r\n\tBOX\u00A010, 10  20 ,10:#FF00AA Lit ; a box\r\n"}.picture()));
}

TEST_CASE("bad scenery is refused with its file, line and cure") {
    const auto line = [](const std::string& text) { read_scenery("[dot]\nbox 0,0 1 : 1\n[a]\n" + text); };
    CHECK_THROWS_WITH(line("dit"), says({"art.txt:4", "no scenery 'dit'", "Did you mean 'dot'?"}));
    CHECK_THROWS_WITH(line("a"), says({"art.txt:4", "no scenery 'a' before this line"}));
    CHECK_THROWS_WITH(line("box 0,0 5,5"), says({"art.txt:4", "a colon and an ink"}));
    CHECK_THROWS_WITH(line("box 0,0 5,5 : lit"), says({"no ink", "#rrggbb"}));
    CHECK_THROWS_WITH(line("box 0 0 5 5 : 1"), says({"'0' is not a point"}));
    CHECK_THROWS_WITH(line("box 0,0 5,5 5 : 1"), says({"'5' is one word too many"}));
    CHECK_THROWS_WITH(line("box 0,0 5,5 : 1 brik"), says({"Did you mean 'brick'?"}));
    CHECK_THROWS_WITH(line("box 0,0 5,nan : 1"), says({"'nan'", "from 0 to 4096"}));
    CHECK_THROWS_WITH(line("line 1 5,5 5,5 : 1"), says({"goes nowhere"}));
    CHECK_THROWS_WITH(line("repeat 1000 0,0 repeat 1000 0,0 dot"), says({"over 8192 shapes"}));
    CHECK_THROWS_WITH(line("scale 4000 scale 4000 dot"), says({"far beyond the screen"}));
    CHECK_THROWS_WITH(read_scenery("[box]\n"), says({"art.txt:1", "cannot name a piece"}));
}

TEST_CASE("a bad theme is refused with its file, line and cure") {
    const auto theme = [](const std::string& text) { return OwnLevel{"[a]\n", text}.picture(); };
    const std::string like = "[Mine]\nlike = The Leads\n";
    CHECK_THROWS_WITH(theme(like + "screen = stairs"), says({"themes.txt:5", "Did you mean 'stars'?"}));
    CHECK_THROWS_WITH(theme(like + "skye = 000000"), says({"no setting 'skye'", "'sky'"}));
    CHECK_THROWS_WITH(theme(like + "sky = 000000"), says({"1 colours", "5 to 16"}));
    CHECK_THROWS_WITH(theme(like + "glow = zz0000"), says({"is not a colour"}));
    CHECK_THROWS_WITH(theme(like + "masonry = jelly"), says({"'jelly'", "ashlar"}));
    CHECK_THROWS_WITH(theme("[Mine]\nlike = Yours"), says({"no theme 'Yours'"}));
    CHECK_THROWS_WITH(theme(black_theme), says({"themes.txt:3", "does not set 'screen'"}));
    CHECK_THROWS_WITH(theme("lost.txt\n" + like), says({"lost.txt: this asset is missing"}));
    CHECK_THROWS_WITH(theme("../art.txt\n" + like), says({"outside this file's folder"}));
    CHECK_THROWS_WITH(theme(""), says({"has no theme"}));
}

TEST_CASE("any line of scenery is either refused or painted") {
    const std::vector<std::string> modifiers{"at 240,180", "at -4000,4000", "scale 0",   "scale 40,0.01",    "turn 33",
                                             "mirror",     "around 3",      "spin 4096", "drift -4096",      "flow -99",
                                             "swing 9 1",  "sink 4096",     "flip",      "scatter 3 0,0 500"};
    const std::vector<std::string> shapes{"box -9,-9 4096",         "disc 0,0 0",           "ring 0,0 90,2 400",
                                          "arch 0,0 90,0",          "vault 0,0 0,9",        "lamp 0,0 4096",
                                          "twin ~0,0 ~9,90 ~-70,3", "ridge 900 4",          "poly 0,0 0,1",
                                          "disc 0,0 200,90",        "line 0,90 0,0 9,0 0,0"};
    const std::vector<std::string> finishes{"lit",  "round", "rough", "inside", "fade",
                                            "rise", "ice",   "-12",   "+12",    "1%"};
    std::mt19937 random{8};
    const auto any = [&](const std::vector<std::string>& words) { return words[random() % words.size()] + " "; };
    std::string painted = "[a]\n";
    int refused = 0;
    for (int i = 0; i < 400; ++i) {
        const std::string line = any(modifiers) + any(modifiers) + any(shapes) + ": 6 " + any(finishes) +
                                 any(finishes) + any(finishes) + "\n";
        try {
            read_scenery("[a]\n" + line);
            painted += line;
        } catch (const Error& error) {
            CHECK_THAT(error.what(), says({"art.txt:2", "far beyond"}));
            ++refused;
        }
    }
    CHECK(refused < 100);
    const OwnLevel own{painted};
    Viewer viewer{own.level};
    viewer.wait(7);
    CHECK(differences(viewer.look(), OwnLevel{"[a]\n"}.picture()) > 0);
}

} // namespace steeple::test::scenery_test
