#include "support/files.hpp"
#include "support/one_of.hpp"
#include "support/picture_files.hpp"
#include "support/says.hpp"
#include "support/text_map.hpp"

#include <steeple/level.hpp>

namespace steeple::test::level_file_test {
namespace {

struct Pixel {
    int x;
    int y;
    Rgba rgba;
};

std::string png(int width, int height, const std::vector<Pixel>& pixels = {}) {
    Image image = clear_image(width, height);
    for (const Pixel& pixel : pixels) image.pixels.at(pixel.y * width + pixel.x) = pixel.rgba;
    return png_of(image);
}

/// `screen` counts from 0 at the bottom, and `row` from that screen's top.
MapTile tile_at(const Level& level, int screen, int column, int row) {
    return level.tiles.at(((level.screen_count() - 1 - screen) * screen_rows + row) * screen_columns + column);
}

auto filled_tiles(const Level& level) {
    return std::count_if(level.tiles.begin(), level.tiles.end(), [](MapTile tile) { return !tile.empty(); });
}

Level with_settings(std::string_view json) {
    const TempFolder folder;
    write_file(folder / "level.txt", floor_map('#', 3));
    write_file(folder / "level.json", json);
    return load_level(folder.path());
}

std::string utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : text)
        for (const int shift : {big_endian ? 8 : 0, big_endian ? 0 : 8}) bytes += static_cast<char>(unit >> shift);
    return bytes;
}

} // namespace

TEST_CASE("a strip has its first screen at the bottom, and only opaque pixels are tiles") {
    const TempFolder folder;
    const std::string name = ONE_OF("level.png", "visual_level.png", "Level.PNG");
    write_file(folder / name, png(60, 90, {{3, 89, {0, 0, 0, 255}}, {59, 0, {1, 2, 3, 255}}, {5, 5, {0, 0, 0, 254}}}));
    const Level level = load_level(folder.path());
    CHECK(level.screen_count() == 2);
    CHECK(tile_at(level, 0, 3, 44) == MapTile{{0, 0, 0}});
    CHECK(tile_at(level, 1, 59, 0) == MapTile{{1, 2, 3}});
    CHECK(filled_tiles(level) == 2);
    CHECK(level.source == folder / name);
    CHECK(level.title == folder.path().filename());
}

TEST_CASE("a grid's screens run down each column in turn") {
    std::vector<Pixel> pixels;
    for (std::uint8_t screen = 0; screen < 169; ++screen)
        pixels.push_back({screen / 13 * 60 + 7, screen % 13 * 45 + 11, {screen, 9, 9, 255}});
    const TempFolder folder;
    write_file(folder / "visual_level.png", png(60, 45));
    write_file(folder / "level.png", png(780, 585, pixels));
    const Level level = load_level(folder.path());
    REQUIRE(level.screen_count() == 169);
    CHECK(filled_tiles(level) == 169);
    for (std::uint8_t screen = 0; screen < 169; ++screen)
        CHECK(tile_at(level, screen, 7, 11) == MapTile{{screen, 9, 9}});
}

TEST_CASE("a bad picture is refused with its name and the cause") {
    const TempFolder folder;
    const auto load = [&](std::string_view bytes) { return load_level(write_file(folder / "level.png", bytes)); };
    CHECK_THROWS_WITH(load(png(61, 45)), says({"level.png", "61 x 45", "strip"}));
    CHECK_THROWS_WITH(load(png(120, 45)), says({"level.png", "120 x 45", "grid"}));
    CHECK_THROWS_WITH(load(png_of_rows(60, 45 * 1025, "")), says({"level.png", "1025 screens", "1024"}));
    CHECK_THROWS_WITH(load(png(60, 45).substr(0, 60)), says({"level.png", "damaged"}));
    CHECK_THROWS_WITH(load("\xFF\xD8\xFF JFIF"), says({"level.png", "not a PNG"}));
    CHECK_THROWS_WITH(load(""), says({"level.png", "not a PNG"}));
    std::filesystem::resize_file(folder / "level.png", 17 << 20);
    CHECK_THROWS_WITH(load_level(folder.path()), says({"level.png", "16 MiB"}));
}

TEST_CASE("a path that is not one level is refused") {
    const TempFolder folder;
    CHECK_THROWS_WITH(load_level(folder / "nowhere"), says({"nowhere", "no such file"}));
    CHECK_THROWS_WITH(load_level(folder.path()), says({folder.path(), "no map", "level.txt"}));
    CHECK_THROWS_WITH(load_level(write_file(folder / "level.bmp", "BM")), says({"level.bmp", ".png"}));
    write_file(folder / "level.txt", floor_map());
    write_file(folder / "level.png", png(60, 90));
    CHECK_THROWS_WITH(load_level(folder.path()), says({"two maps", "level.png", "level.txt"}));
    CHECK(load_level(folder / "level.txt").screen_count() == 1);
    CHECK(load_level(folder / "level.png").screen_count() == 2);
}

TEST_CASE("the default legend gives the stock colours") {
    const Level level = parse_level_text(text_map({R"(#/\=*:~qxnw.)"}, 2));
    const std::vector<Colour> colours{{0, 0, 0},       {255, 0, 0},     {255, 0, 0},   {0, 255, 255},
                                      {255, 255, 0},   {255, 106, 0},   {0, 170, 170}, {182, 255, 0},
                                      {128, 128, 128}, {255, 255, 255}, {0, 255, 0}};
    for (int column = 0; column < std::ssize(colours); ++column)
        CHECK(tile_at(level, 0, column, 44) == MapTile{colours[column]});
    CHECK(filled_tiles(level) == 11);
}

TEST_CASE("a legend names blocks and colours, before or after the map") {
    const std::string legend = "[Legend]\n> = belt.right ; a note\n= = 1, 2,3\n█=belt.right\n<=belt.left\n";
    const std::string map = "[map]\n; screen 1\n\n" + text_map({}).substr(61) + ">=█<" + std::string(56, '.') + "  \n";
    const Level level = parse_level_text(ONE_OF(legend + map, map + legend));
    CHECK(level.named_blocks == std::vector<std::string>{"belt.right", "belt.left"});
    CHECK(tile_at(level, 0, 0, 44) == MapTile::named(0));
    CHECK(tile_at(level, 0, 1, 44) == MapTile{{1, 2, 3}});
    CHECK(tile_at(level, 0, 2, 44) == MapTile::named(0));
    CHECK(tile_at(level, 0, 3, 44) == MapTile::named(1));
}

TEST_CASE("a bad text map is refused with its line and the cause") {
    const std::string map = floor_map();
    CHECK_THROWS_WITH(parse_level_text(""), says({"level.txt", "no rows"}));
    CHECK_THROWS_WITH(parse_level_text(map.substr(61)), says({"44 rows", "Add 1"}));
    CHECK_THROWS_WITH(parse_level_text("; top\n." + map), says({"level.txt: line 2", "61 characters"}));
    CHECK_THROWS_WITH(parse_level_text(map.substr(1)), says({"line 1", "59 characters"}));
    CHECK_THROWS_WITH(parse_level_text(text_map({"..?"})), says({"line 45", "'?' in column 3", "[legend]"}));
    CHECK_THROWS_WITH(parse_level_text("[key]\n" + map), says({"line 1", "'[key]'"}));
    CHECK_THROWS_WITH(parse_level_text("[legend]\n" + map), says({"line 2", "[map]"}));
    CHECK_THROWS_WITH(parse_level_text("[legend]\na = b.c\na = b.d"), says({"line 3", "'a' twice"}));
    CHECK_THROWS_WITH(parse_level_text("[legend]\na = two words"), says({"line 2", "not a block's id"}));
    for (const std::string colour : {"1,2", "1,2,256", "1,2,3,4", "-1,2,3", "7", ""})
        CHECK_THROWS_WITH(parse_level_text("[legend]\na = " + colour), says({"line 2", "not a colour"}));
    CHECK_THROWS_WITH(parse_level_text(text_map({}, 1025)), says({"1024 screens"}));
}

TEST_CASE("level.json gives the settings, with screens counted from 1") {
    const Level level = with_settings(R"({"format": 1, "title": "A \"tower\"", "author": "anyone", // a note
        "start": {"x": 10.5, "y": -20}, "goal": {"screen": 2, "x": 336, "y": 8, "width": 144, "height": 100},
        "areas": [{"name": "Low", "first_screen": 1, "last_screen": 2}, {"name": "Top", "first_screen": 3}],
        "tunables": {"slope.classic": false, "collision.sweep": true, "gravity": 0.25}})");
    CHECK(level.title == "A \"tower\"");
    CHECK(level.start == Vec2{10.5F, -20});
    REQUIRE(level.goals.size() == 1);
    const auto [screen, box] = level.goals[0];
    CHECK(std::vector{screen, box.x, box.y, box.width, box.height} == std::vector{1, 336, 8, 144, 100});
    REQUIRE(level.areas.size() == 2);
    CHECK(level.areas[0].name == "Low");
    CHECK(std::vector{level.areas[0].first_screen, level.areas[0].last_screen} == std::vector{0, 1});
    CHECK(std::vector{level.areas[1].first_screen, level.areas[1].last_screen} == std::vector{2, 2});
    CHECK(level.tunables ==
          std::map<std::string, float>{{"slope.classic", 0}, {"collision.sweep", 1}, {"gravity", 0.25}});
}

TEST_CASE("every key of level.json is optional") {
    CHECK(with_settings("{}").start == Vec2{231, 302});
    CHECK(with_settings(R"({"goal": null})").goals.empty());
    CHECK(with_settings(R"({"start": {"x": 8}})").start == Vec2{8, 302});
    const auto [screen, box] = with_settings(R"({"goal": {"x": 400}})").goals.at(0);
    CHECK(std::vector{screen, box.x, box.y, box.width, box.height} == std::vector{2, 400, 0, 80, 360});
}

TEST_CASE("level.json gives several goals, a moving start and required mods") {
    const Level level = with_settings(R"({"start": {"vx": 2, "vy": -3.5, "grounded": false},
        "goal": [{"screen": 1}, {"screen": 3}], "required_mods": ["dash", "double_jump"]})");
    CHECK(level.start_velocity == Vec2{2, -3.5F});
    CHECK(level.start_grounded == std::optional{false});
    REQUIRE(level.goals.size() == 2);
    CHECK(level.goals[1].screen == 2);
    CHECK(level.required_mods == std::vector<std::string>{"dash", "double_jump"});
    CHECK(with_settings(R"({"required_mods": "dash"})").required_mods == std::vector<std::string>{"dash"});
    CHECK_THROWS_WITH(with_settings(R"({"required_mods": [""]})"), says({"'required_mods[0]'", "a mod's id"}));
    CHECK_THROWS_WITH(with_settings(R"({"goal": [{}, {"screen": 9}]})"), says({"'goal[1].screen'", "1 to 3"}));
    std::string goals = "{}";
    for (int i = 0; i < 64; ++i) goals += ",{}";
    CHECK_THROWS_WITH(with_settings(R"({"goal": [)" + goals + "]}"), says({"'goal'", "at most 64"}));
}

TEST_CASE("bad settings are refused with the key and the cure") {
    CHECK_THROWS_WITH(with_settings("{\n  \"title\": 1 2}"), says({"level.json: line 2, column 14", "not valid JSON"}));
    CHECK_THROWS_WITH(with_settings(""), says({"level.json: line 1", "end of input"}));
    CHECK_THROWS_WITH(with_settings("{\"title\": \"a\",\n}"), says({"line 1, column 14", "follows this comma"}));
    CHECK_THROWS_WITH(with_settings("[]"), says({"level.json", "an object"}));
    CHECK_THROWS_WITH(with_settings(std::string(100000, '[')), says({"column 65", "limit of 64"}));
    CHECK_THROWS_WITH(with_settings(R"({"title": "a", "title": "b"})"), says({"'title' is given twice"}));
    CHECK_THROWS_WITH(with_settings(R"({"format": 2})"), says({"format 2", "Update"}));
    CHECK_THROWS_WITH(with_settings(R"({"title": 7})"), says({"'title'", "text"}));
    CHECK_THROWS_WITH(with_settings(R"({"format": "1"})"), says({"'format'", "without quotes"}));
    CHECK_THROWS_WITH(with_settings(R"({"start": {"x": "1"}})"), says({"'start.x'", "a number"}));
    CHECK_THROWS_WITH(with_settings(R"({"start": {"y": 1e30}})"), says({"'start.y'", "16777216"}));
    CHECK_THROWS_WITH(with_settings(R"({"start": {"y": 1e999}})"), says({"line 1", "overflow"}));
    CHECK_THROWS_WITH(with_settings(R"({"goal": {"screen": 4}})"), says({"'goal.screen'", "1 to 3"}));
    CHECK_THROWS_WITH(with_settings(R"({"goal": {"screen": 0}})"), says({"'goal.screen'", "1 to 3"}));
    CHECK_THROWS_WITH(with_settings(R"({"goal": {"widht": 4}})"), says({"'goal.widht'", "Did you mean 'width'?"}));
    CHECK_THROWS_WITH(with_settings(R"({"tunabels": {}})"), says({"Did you mean 'tunables'?"}));
    CHECK_THROWS_WITH(with_settings(R"({"tunables": {"gravity": "low"}})"),
                      says({"'tunables.gravity'", "true or false"}));
    CHECK_THROWS_WITH(with_settings(R"({"areas": [{"first_screen": 3, "last_screen": 2}]})"),
                      says({"'areas[0].last_screen'"}));
}

TEST_CASE("text reads the same in each encoding and with each line end") {
    const std::u16string_view wide = u"\uFEFF{\r\n\"title\": \"Café – \U0001F514\"}";
    for (const bool big_endian : {false, true})
        for (const auto text : {wide, wide.substr(1)})
            CHECK(with_settings(utf16(text, big_endian)).title == "Café – 🔔");
    CHECK(with_settings("\xEF\xBB\xBF// note\r{\"title\": \"Café\"}").title == "Café");
    CHECK(with_settings("{\"title\": \"Caf\xE9 \x96\"}").title == "Café –");

    for (const std::string line_end : {"\r\n", "\r"}) {
        std::string text = "\xEF\xBB\xBF";
        for (const char letter : floor_map()) text += letter == '\n' ? line_end : std::string(1, letter);
        CHECK(parse_level_text(text).tiles == parse_level_text(floor_map()).tiles);
        CHECK_THROWS_WITH(parse_level_text(text + "#"), says({"line 46"}));
    }
}

} // namespace steeple::test::level_file_test
