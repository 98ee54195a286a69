// Maps as Jump King's community publishes them, and pictures as paint programs save them.
#include "level/formats/picture.hpp"
#include "support/files.hpp"
#include "support/one_of.hpp"
#include "support/picture_files.hpp"
#include "support/says.hpp"
#include "support/text_map.hpp"

#include <steeple/level.hpp>

namespace steeple::test::published_map_test {
using namespace std::string_literals;

namespace {

/// A grid of 2 x 2 screens with some of each colour, scattered over all the interlacing passes.
Image scatter(const std::vector<Rgba>& colours) {
    Image image = clear_image(120, 90);
    for (std::size_t i = 0; i < image.pixels.size(); i += 7) image.pixels[i] = colours[i % colours.size()];
    return image;
}

Image stock_colours() { return scatter({{0, 0, 0}, {255, 106, 0}, {0, 170, 170}, {128, 128, 128}, {3, 0, 255}}); }

Level load_map(const std::string& name, std::string_view bytes) {
    const TempFolder folder;
    write_file(folder / name, bytes);
    return load_level(folder.path());
}

Level with_xml(const std::string& name, std::string_view text) {
    const TempFolder folder;
    write_file(folder / "level.txt", floor_map('#', 5));
    write_file(folder / name, text);
    return load_level(folder.path());
}

Level with_about(const std::string& about) {
    return with_xml("level_settings.xml", "<LevelSettings>\n<About>\n" + about + "</About></LevelSettings>");
}

std::vector<std::vector<int>> goals_of(const Level& level) {
    std::vector<std::vector<int>> goals;
    for (const auto& [screen, box] : level.goals) goals.push_back({screen, box.x, box.y, box.width, box.height});
    return goals;
}

constexpr std::string_view level_settings = R"(<?xml version="1.0" encoding="utf-8"?>
<LevelSettings xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
  <!-- Written by an editor -->
  <About>
    <title>Bells &amp; Ropes</title>
    <ending_screen>4</ending_screen>
    <ending_screen_second xsi:nil="true" />
    <ending_screen_third> 5 </ending_screen_third>
    <disableProgress>false</disableProgress>
    <StartData>
      <Position><X>100.5</X><Y>-4E+01</Y></Position>
      <Velocity><X>+2</X><Y /></Velocity>
    </StartData>
  </About>
  <Tags><string>Anything</string></Tags>
</LevelSettings>
)";

} // namespace

TEST_CASE("a PNG gives the same tiles in every colour type and depth, interlaced or not") {
    const bool interlaced = ONE_OF(false, true);
    const auto check_same = [&](const Image& image, PngColours colours, std::initializer_list<int> depths) {
        const Level plain = load_map("level.png", png_of(image));
        REQUIRE(std::count(plain.tiles.begin(), plain.tiles.end(), MapTile{}) == 120 * 90 * 6 / 7);
        for (const int depth : depths) {
            CAPTURE(colours, depth, interlaced);
            CHECK((load_map("level.png", png_of(image, {colours, depth, interlaced})).tiles == plain.tiles));
        }
    };
    check_same(stock_colours(), PngColours::rgba, {8, 16});
    check_same(stock_colours(), PngColours::rgb, {8, 16});
    check_same(stock_colours(), PngColours::palette, {4, 8});
    check_same(scatter({{0, 0, 0}}), PngColours::palette, {1, 2});
    for (const PngColours grey : {PngColours::grey, PngColours::grey_alpha})
        check_same(scatter({{0, 0, 0}, {128, 128, 128}, {255, 255, 255}}), grey, {8, 16});
}

TEST_CASE("gamma, profiles, text and trailing bytes change no colour") {
    const std::string extra = png_chunk("gAMA", "\0\1\x86\xA0"s) + png_chunk("sRGB", "\0"s) +
                              png_chunk("iCCP", "wide\0\0"s + deflate("a profile")) +
                              png_chunk("tEXt", "Comment\0hello"s) + png_chunk("prVt", "an editor's own");
    CHECK((load_map("level.png", png_of(stock_colours(), {.extra = extra}) + "more").tiles ==
           load_map("level.png", png_of(stock_colours())).tiles));
}

TEST_CASE("a map saved with no transparency is refused by that cause, unless it is under water") {
    for (const PngColours colours : {PngColours::rgb, PngColours::palette})
        CHECK_THROWS_WITH(load_map("level.png", png_of(stock_colours(), {.colours = colours, .keyed = false})),
                          says({"level.png", "no transparency", "alpha channel"}));
    Image filled = clear_image(60, 45);
    filled.pixels.assign(filled.pixels.size(), {255, 255, 255});
    CHECK_THROWS_WITH(load_map("level.xnb", xnb_of(filled)), says({"level.xnb", "no transparency"}));
    filled.pixels.assign(filled.pixels.size(), {0, 170, 170});
    CHECK(load_map("level.png", png_of(filled)).tiles[0] == MapTile{{0, 170, 170}});
}

TEST_CASE("a PNG is refused if a bit has flipped, or if it states too much") {
    std::string flipped = png_of(stock_colours(), {PngColours::palette});
    flipped[flipped.find("PLTE") + 5] ^= 1;
    CHECK_THROWS_WITH(load_map("level.png", flipped), says({"damaged"}));
    CHECK_THROWS_WITH(load_map("level.png", png_of_rows(60 << 24, 45 << 24, "")), says({"limit is 1024"}));
    CHECK_THROWS_WITH(load_map("level.png", png_of_rows(0, 0, "")), says({"damaged"}));
    const std::string whole = png_of(stock_colours());
    CHECK_THROWS_WITH(load_map("level.png", whole.substr(0, whole.size() - 12)), says({"cut off"}));
}

TEST_CASE("what a PNG holds beyond its stated size is never inflated") {
    std::string data = deflate(std::string(20 << 20, '\0'));
    std::fill(data.begin() + 1000, data.end(), '\xFF'); // which would be an error
    const std::string empty = png_of_rows(60, 45, "");
    const std::string bomb = empty.substr(0, empty.find("IDAT") - 4) + png_chunk("IDAT", data) + png_chunk("IEND", "");
    CHECK((load_map("level.png", bomb).tiles == load_map("level.png", png_of(clear_image(60, 45))).tiles));
}

TEST_CASE("level.xnb is the grid, and a picture beside it comes first") {
    const std::uint8_t flags = ONE_OF(0, 1, 0x40, 0x81);
    const TempFolder folder;
    write_file(folder / "LEVEL.XNB", xnb_of(stock_colours(), {.flags = flags}));
    CHECK((load_level(folder.path()).tiles == load_map("level.png", png_of(stock_colours())).tiles));
    write_file(folder / "visual_level.png", png_of(clear_image(60, 45)));
    CHECK(load_level(folder.path()).screen_count() == 1);
    CHECK(load_level(folder / "LEVEL.XNB").screen_count() == 4);
}

TEST_CASE("an XNB that cannot be read is refused by name, with what to do") {
    const auto load = [](const XnbForm& form) { return load_map("level.xnb", xnb_of(stock_colours(), form)); };
    for (const std::uint8_t flags : {0x40, 0x80}) {
        std::string packed = xnb_of(stock_colours(), {.flags = flags});
        CHECK_THROWS_WITH(load_map("level.xnb", packed.substr(0, packed.size() - 40)),
                          says({"level.xnb", "cut off", "Download"}));
        packed[13] = 0x7F;
        CHECK_THROWS_WITH(load_map("level.xnb", packed), says({"limit of 96 MiB"}));
    }
    CHECK_THROWS_WITH(load({.format = 1}), says({"surface format 1"}));
    CHECK_THROWS_WITH(load({.reader = "SoundEffectReader"}), says({"no texture", "SoundEffectReader"}));
    CHECK_THROWS_WITH(load_map("level.xnb", xnb_of(stock_colours()).substr(0, 999)), says({"cut off"}));
    CHECK_THROWS_WITH(load_map("level.xnb", xnb_of({60 << 20, 45 << 20, {}})), says({"limit is 1024"}));
    CHECK_THROWS_WITH(load_map("level.xnb", png_of(stock_colours())), says({"not an XNB"}));
}

TEST_CASE("level_settings.xml gives the title, the start and the endings, in any encoding") {
    std::string wide = "\xFF\xFE";
    std::string windows = "\xEF\xBB\xBF";
    for (const char letter : level_settings) {
        wide += {letter, '\0'};
        windows += letter == '\n' ? "\r\n" : std::string{letter};
    }
    const Level level = with_xml("Level_Settings.XML", ONE_OF(std::string{level_settings}, wide, windows));
    CHECK(level.title == "Bells & Ropes");
    CHECK(level.start == Vec2{100.5F, -40});
    CHECK(level.start_velocity == Vec2{2, 0});
    CHECK_FALSE(level.start_grounded);
    CHECK(goals_of(level) == std::vector<std::vector<int>>{{3, 336, 0, 145, 360}, {4, 240, 0, 241, 146}});
}

TEST_CASE("the older mod.xml gives them under its own names") {
    const std::string start = ONE_OF("StartingPosition", "StartPosition");
    const Level level = with_xml("mod.xml", "<Mod><About><title><![CDATA[Old <1>]]></title><ending_screen>1"
                                            "</ending_screen><ending_screen_nbp>2</ending_screen_nbp>"
                                            "<ending_screen_owl>3</ending_screen_owl><" +
                                                start +
                                                "><positionX>8</positionX><positionY>16</positionY><velocityX>-1"
                                                "</velocityX><velocityY>0.26</velocityY><isOnGround>False"
                                                "</isOnGround></" +
                                                start + "></About></Mod>");
    CHECK(level.title == "Old <1>");
    CHECK(level.start == Vec2{8, 16});
    CHECK(level.start_velocity == Vec2{-1, 0.26F});
    CHECK(level.start_grounded == std::optional{false});
    CHECK(goals_of(level) ==
          std::vector<std::vector<int>>{{0, 336, 0, 145, 360}, {1, 0, 0, 145, 146}, {2, 240, 0, 241, 146}});
}

TEST_CASE("what XML settings leave out, or put beyond the map, has its default") {
    const Level level = with_about(R"(<title/><ending_screen>43</ending_screen><ending_screen_second>0
        </ending_screen_second><StartData xsi:nil="true"/>)");
    CHECK_FALSE(level.title.empty());
    CHECK(level.start == Vec2{231, 302});
    CHECK(level.goals.empty());
    CHECK(with_xml("mod.xml", "<Mod/>").start == Vec2{231, 302});
}

TEST_CASE("level.json comes before level_settings.xml, and that before mod.xml, unless one is named") {
    const TempFolder folder;
    write_file(folder / "level.txt", floor_map());
    write_file(folder / "mod.xml", "<Mod><About><title>Third</title></About></Mod>");
    write_file(folder / "level_settings.xml", "<LevelSettings><About><title>Second</title></About></LevelSettings>");
    CHECK(load_level(folder.path()).title == "Second");
    write_file(folder / "level.json", R"({"title": "First"})");
    CHECK(load_level(folder.path()).title == "First");
    CHECK(load_level(folder / "mod.xml").title == "Third");
}

TEST_CASE("bad XML settings are refused with the line and the cure") {
    CHECK_THROWS_WITH(with_about("<title>A</titel>"), says({"level_settings.xml: line 3", "not valid XML"}));
    CHECK_THROWS_WITH(with_xml("mod.xml", ""), says({"mod.xml", "not valid XML"}));
    CHECK_THROWS_WITH(with_xml("mod.xml", "<html/>"), says({"'html'", "<LevelSettings>"}));
    CHECK_THROWS_WITH(with_about("\n<ending_screen>top</ending_screen>"), says({"line 4", "<ending_screen> is 'top'"}));
    CHECK_THROWS_WITH(with_about("<ending_screen>1.5</ending_screen>"), says({"whole number"}));
    CHECK_THROWS_WITH(with_about("<title>A</title>\n<title>B</title>"), says({"line 4", "twice"}));
    for (const std::string number : {"1,5", "NaN", "INF", "1e99"})
        CHECK_THROWS_WITH(with_about("<StartData><Position><X>" + number + "</X></Position></StartData>"),
                          says({"<X>", number, "231.5"}));
    CHECK_THROWS_WITH(with_xml("mod.xml", std::string((1 << 20) + 1, ' ')), says({"1 MiB"}));
}

TEST_CASE("areas come from the list of locations, however deep it is nested") {
    const std::string locations = "<Location><start>1</start><end>2</end><unlock>1</unlock><name>The\n  Moat</name>"
                                  "</Location><Location><start>3</start><end>99</end><name>Keep</name></Location>"
                                  "<Location><start>6</start><name>Beyond</name></Location><Location/>";
    std::string text = "<LocationSettings>";
    const int depth = ONE_OF(1, 100000);
    for (int i = 0; i < depth; ++i) text += "<a>";
    text += locations;
    for (int i = 0; i < depth; ++i) text += "</a>";
    const Level level = with_xml("GUI/Location_Settings.xml", text + "</LocationSettings>");
    REQUIRE(level.areas.size() == 2);
    CHECK(level.areas[0].name == "The Moat");
    CHECK(std::vector{level.areas[0].first_screen, level.areas[0].last_screen} == std::vector{0, 1});
    CHECK(std::vector{level.areas[1].first_screen, level.areas[1].last_screen} == std::vector{2, 4});
}

TEST_CASE("art is found by its screen's number, in any letter case, and a PNG comes before an XNB") {
    const TempFolder folder;
    write_file(folder / "level.txt", floor_map('#', 3));
    for (const char* name : {"Background/BG1.xnb", "midground/1.xnb", "midground/1.PNG", "FOREGROUND/fg3.png",
                             "midground/4.png", "midground/0.png", "midground/2.psd", "midground/.png"})
        write_file(folder / "Screens" / name, "");
    const Level level = load_level(folder.path());
    REQUIRE(level.art.size() == 2);
    CHECK(level.art.at(0).background.filename() == "BG1.xnb");
    CHECK(level.art.at(0).midground.filename() == "1.PNG");
    CHECK(level.art.at(0).foreground.empty());
    CHECK(level.art.at(2).foreground.filename() == "fg3.png");
}

TEST_CASE("DXT textures are read") {
    const std::string red_but_one = "\x00\xF8\x1F\x00\x01\0\0\0"s; // its first pixel is blue
    const auto [format, alpha] =
        ONE_OF(std::pair{4U, ""s}, std::pair{5U, std::string(8, '\xFF')}, std::pair{6U, "\xFF\0\0\0\0\0\0\0"s});
    const TempFolder folder;
    const Image image = host::load_screen_art(
        write_file(folder / "1.xnb", xnb_of_texture(3, 2, alpha + red_but_one, {.format = format})));
    CHECK(image.pixels ==
          std::vector<Rgba>{{0, 0, 255}, {255, 0, 0}, {255, 0, 0}, {255, 0, 0}, {255, 0, 0}, {255, 0, 0}});
}

TEST_CASE("a download with its map one folder down opens") {
    const TempFolder folder;
    write_file(folder / "readme.txt", "");
    write_file(folder / "mods/level.xnb", xnb_of(stock_colours()));
    CHECK(load_level(folder.path()).screen_count() == 4);
}

TEST_CASE("a download that holds its level further in says where") {
    const TempFolder folder;
    write_file(folder / "Content" / "mods" / "level.xnb", "");
    CHECK_THROWS_WITH(load_level(folder.path()), says({"no map", "Did you mean", "Content/mods?"}));
    CHECK_THROWS_WITH(load_level(write_file(folder / "map.zip", "PK")), says({"map.zip", "cut off"}));
}

} // namespace steeple::test::published_map_test
