#include "support/files.hpp"
#include "support/one_of.hpp"
#include "support/picture_files.hpp"
#include "support/room.hpp"
#include "support/says.hpp"
#include "support/text_map.hpp"

#include <steeple/level_tools.hpp>

#include <fmt/format.h>

namespace steeple::test::level_tools_test {
namespace fs = std::filesystem;
using Lines = std::vector<std::string>;

namespace {

const std::string solid_row(60, '#');

template <char letter>
class Springs : public Mod {
    void setup() override { world().terrain().define_block({std::string{letter} + ".spring", {10, 200, 30}}); }
};

std::vector<ModCode> mod_a() { return {mod_from_class<Springs<'a'>>({.id = "mod_a"})}; }
std::vector<ModCode> both_mods() { return {mod_a().front(), mod_from_class<Springs<'b'>>({.id = "mod_b"})}; }

/// A level of two screens whose lowest rows are these and a floor.
struct Draft : TempFolder {
    explicit Draft(Lines rows, const std::string& legend = "", const std::string& settings = "{}") {
        rows.insert(rows.end(), 4, solid_row);
        write_file(path() / "level.txt", "[legend]\n" + legend + "\n[map]\n" + text_map(rows, 2));
        write_file(path() / "level.json", settings);
    }
};

/// Each as "kind screen,column,row", with the screen from 1.
Lines places(const LevelReport& report) {
    Lines lines;
    for (const auto& [kind, at, message] : report.mistakes)
        lines.push_back(at ? fmt::format("{} {},{},{}", kind, at->screen + 1, at->column, at->row) : kind);
    return lines;
}

std::string only_message(const LevelReport& report) {
    REQUIRE(report.mistakes.size() == 1);
    return report.mistakes.front().message;
}

bool same_tiles(const fs::path& one, const fs::path& other) { return load_level(one).tiles == load_level(other).tiles; }

/// Tries each jump from where the player stands, and keeps the first that gains height. False if none does.
bool climb_a_ledge(World& world) {
    const Snapshot start = world.snapshot();
    const float height = world.player()->body().position.y;
    for (const bool right : {false, true}) {
        for (int charge = 20; charge < 36; ++charge) {
            world.restore(start);
            hold(world, {.left = !right, .right = right, .jump = true}, charge);
            hold(world, {}, 150);
            if (world.player()->body().position.y < height - 8) return true;
        }
    }
    world.restore(start);
    return false;
}

} // namespace

TEST_CASE("a sound level has no mistakes, and one with no goal gets a note") {
    const Lines rows{"w..../#\\..~~", "n.../###\\.=="};
    const LevelReport report = check_level(Draft{rows, "", R"({"goal": {"screen": 1}})"}.path());
    CHECK(places(report) == Lines{});
    CHECK(report.notes == Lines{});
    CHECK_THAT(check_level(Draft{rows}.path()).notes.at(0), says({"no goal"}));
}

TEST_CASE("a colour that no block claims is given its place, and the nearest known colour or its mod") {
    const LevelReport slip = check_level(Draft{{"..aa", "a"}, "a = 1,171,170"}.path());
    CHECK(places(slip) == Lines{"colour 1,2,39"});
    CHECK_THAT(only_message(slip), says({"1,171,170", "3 tiles", "0,170,170 ('steeple.water')"}));

    const Draft modded{{"s"}, "s = 10,200,30"};
    CHECK_THAT(only_message(check_level(modded.path(), {}, mod_a)), says({"'a.spring'", "mods enable mod_a"}));
    CHECK(places(check_level(modded.path(), {mod_a()})) == Lines{});
}

TEST_CASE("a mistake in a picture is given its pixel, and a half-opaque pixel is one") {
    Image grid = clear_image(120, 90);
    std::fill_n(&grid.pixels[41 * 120], 60, Rgba{0, 0, 0});
    grid.pixels[7 * 120 + 65] = {9, 9, 9};
    grid.pixels[50 * 120 + 3] = grid.pixels[51 * 120] = {0, 0, 0, 128};
    const TempFolder folder;
    const LevelReport report = check_level(write_file(folder / "level.png", png_of(grid)));
    REQUIRE(places(report) == Lines{"colour 2,3,5", "colour 3,5,7"});
    CHECK_THAT(report.mistakes[0].message, says({"partly opaque", "1 more", "Pixel 3,50"}));
    CHECK_THAT(report.mistakes[1].message, says({"'steeple.solid'", "Pixel 65,7"}));
}

TEST_CASE("a colour that two mods claim is a mistake until the level chooses") {
    const LevelReport report = check_level(Draft{{".s"}, "s = 10,200,30"}.path(), {both_mods()});
    CHECK(places(report) == Lines{"clash 1,1,40"});
    CHECK_THAT(only_message(report), says({"'mod_a'", "'mod_b'", "colours"}));
    CHECK(report.notes.size() == 1);
    const Draft chosen{{".s"}, "s = 10,200,30", R"({"colours": {"10,200,30": "b.spring"}})"};
    CHECK(places(check_level(chosen.path(), {both_mods()})) == Lines{});
}

TEST_CASE("a missing block or mod is a mistake") {
    const Draft draft{{"st"}, "s = a.spring\nt = steeple.watr\nu = z.unused", R"({"required_mods": ["wings"]})"};
    const LevelReport report = check_level(draft.path(), {}, mod_a);
    REQUIRE(places(report) == Lines{"mod", "block", "block 1,0,40", "block 1,1,40"});
    CHECK_THAT(report.mistakes[0].message, says({"'wings'"}));
    CHECK_THAT(report.mistakes[2].message, says({"mods enable mod_a"}));
    CHECK_THAT(report.mistakes[3].message, says({"Did you mean 'steeple.water'?"}));
}

TEST_CASE("a slope needs two neighbours, of which the map's side may be one") {
    CHECK(places(check_level(Draft{{"...../", "", "\\../.../x"}}.path())) == Lines{"slope 1,3,40", "slope 1,5,38"});
}

TEST_CASE("a teleport must lead to a screen that exists and holds something") {
    const LevelReport report = check_level(Draft{{"abc"}, "a = 1,0,255\nb = 2,0,255\nc = 3,0,255"}.path());
    REQUIRE(places(report) == Lines{"teleport 1,1,40", "teleport 1,2,40"});
    CHECK_THAT(report.mistakes[0].message, says({"screen 2 is empty"}));
    CHECK_THAT(report.mistakes[1].message, says({"no screen 3"}));
}

TEST_CASE("the floor may have no hole that the player can reach and fit through") {
    const auto check_floor = [](const std::string& hole, const std::string& lid = "") {
        const TempFolder folder;
        const std::string row = "#####" + hole + std::string(55 - hole.size(), '#');
        return places(check_level(write_file(folder / "level.txt", text_map({lid, row, row, row, row}))));
    };
    CHECK(check_floor("..") == Lines{});
    CHECK(check_floor("...") == Lines{"floor 1,5,44"});
    CHECK(check_floor(":::") == Lines{"floor 1,5,44"});
    CHECK(check_floor("...", "......#") == Lines{});
    CHECK(check_floor(std::string(55, '.')) == Lines{"floor 1,5,44"});
}

TEST_CASE("the start and the goal must have room for the player") {
    const auto check_with = [](const std::string& settings) { return check_level(Draft{{}, "", settings}.path()); };
    CHECK(places(check_with(R"({"start": {"x": 80, "y": 303}})")) == Lines{"start 1,11,39"});
    CHECK_THAT(only_message(check_with(R"({"start": {"y": 303}})")), says({"231,303", "inside a wall"}));
    CHECK_THAT(only_message(check_with(R"({"start": {"y": 662}})")), says({"outside the map"}));
    CHECK_THAT(only_message(check_with(R"({"goal": {"screen": 1, "y": 316}})")), says({"goal is inside a wall"}));
    CHECK(places(check_with(R"({"goal": {"screen": 1, "y": 315}})")) == Lines{});
    const LevelReport aloft = check_with(R"({"goal": {"screen": 2, "x": 80, "y": 80, "width": 16, "height": 16}})");
    CHECK(places(aloft) == Lines{"goal 2,11,11"});
    CHECK_THAT(only_message(aloft), says({"nowhere to stand"}));
}

TEST_CASE("bad art, endings beyond the map and a stale texture are found") {
    const TempFolder folder;
    convert_level(Draft{{}}.path(), folder.path(), {.format = MapFormat::strip});
    fs::remove(folder / "level.json");
    write_file(folder / "level.xnb", xnb_of(clear_image(60, 45)));
    write_file(folder / "mod.xml", "<Mod><About><ending_screen>3</ending_screen></About></Mod>");
    write_file(folder / "screens/midground/1.xnb", xnb_of(clear_image(2, 2), {.flags = 0x80}).substr(0, 60));
    write_file(folder / "screens/midground/2.png", png_of(clear_image(48, 36)));
    const LevelReport report = check_level(folder.path());
    REQUIRE(places(report) == Lines{"setting", "art", "art"});
    CHECK_THAT(report.mistakes[0].message, says({"<ending_screen> is 3", "1 to 2"}));
    CHECK_THAT(report.mistakes[1].message, says({"1.xnb", "cut off"}));
    CHECK_THAT(report.mistakes[2].message, says({"2.png", "48 x 36"}));
    CHECK_THAT(report.notes.back(), says({"level.xnb differs from level.png"}));
}

TEST_CASE("a flood of mistakes is cut short, with a count") {
    Lines rows;
    std::string slopes;
    for (int i = 0; i < 10; ++i) slopes += "./";
    for (int i = 0; i < 25; ++i) rows.insert(rows.end(), {slopes, ""});
    const LevelReport report = check_level(Draft{rows}.path());
    REQUIRE(report.mistakes.size() == 201);
    CHECK_THAT(report.mistakes.front().message, says({"50 more"}));
}

TEST_CASE("a level goes through every format and back, with its settings word for word") {
    const std::string settings = R"({"goal": {"screen": 2}, // mine
        "props": [{"kind": "crate"}], "characters": [{"name": "the guard"}], "author": "me"})";
    const Draft draft{{"U", "T./#\\.=*:~qxnw"}, "T = 2,0,255\nU = 1,2,3", settings};
    const TempFolder out;
    CHECK(convert_level(draft.path(), out / "strip", {.format = MapFormat::strip}).screens == 2);
    CHECK(same_tiles(out / "strip", draft.path()));
    CHECK(convert_level(out / "strip", out / "grid", {.format = MapFormat::grid}).screens == 4);
    CHECK_THAT(convert_level(out / "grid", out / "tall").notes.at(0), says({"--screens 2"}));
    convert_level(out / "grid", out / "text" / "level.txt", {.screens = 2});
    CHECK(same_tiles(out / "text", draft.path()));
    CHECK(read_file(out / "text" / "level.json") == settings);
    CHECK_THAT(read_file(out / "text" / "level.txt"), Catch::Contains("B./#\\.=*:~qxnw"));
}

TEST_CASE("a goal stays on its screen when a grid adds screens above it, and the other settings stay too") {
    const Draft draft{{}, "", R"({"goal": {"x": 400}, "props": [{"x": 1}], "characters": [2], "mods": {"m": 3}})"};
    const TempFolder out;
    convert_level(draft.path(), out.path(), {.format = MapFormat::grid, .screens = 169});
    const Level level = load_level(out.path());
    CHECK(level.screen_count() == 169);
    CHECK(level.goals.at(0).screen == 1);
    CHECK(level.mod_data == load_level(draft.path()).mod_data);
    CHECK(level.mod_data.size() == 3);
    CHECK_THROWS_WITH(convert_level(draft.path(), draft / "level.png", {.format = MapFormat::grid}),
                      says({"level.json", "goal"}));
}

TEST_CASE("a named block becomes its colour, and keeps its name where mods clash") {
    const Draft draft{{"si"}, "s = b.spring\ni = steeple.ice"};
    const TempFolder out;
    CHECK_THROWS_WITH(convert_level(draft.path(), out.path(), {.format = MapFormat::strip}), says({"'b.spring'"}));
    convert_level(draft.path(), out.path(), {.format = MapFormat::strip, .find_mods = both_mods});
    const World world{load_level(out.path()), {both_mods()}};
    CHECK(std::string{world.terrain().tile(0, 40).block} == "b.spring");
    CHECK(std::string{world.terrain().tile(1, 40).block} == "steeple.ice");

    const Draft both{{"ab"}, "a = a.spring\nb = b.spring"};
    CHECK_THROWS_WITH(convert_level(both.path(), out / "both", {.format = MapFormat::strip, .find_mods = both_mods}),
                      says({"'b.spring'", "10,200,30", "another"}));
    convert_level(both.path(), out / "both");
    CHECK(load_level(out / "both").named_blocks == Lines{"a.spring", "b.spring"});
}

TEST_CASE("a published map converts with its XML settings, areas and art") {
    const TempFolder map;
    write_file(map / "level.xnb", xnb_of(clear_image(120, 90)));
    write_file(map / "mod.xml", "<Mod><About><title>Old</title><ending_screen>2</ending_screen><ending_screen_owl>1"
                                "</ending_screen_owl><StartPosition><positionX>0.1</positionX><velocityY>-3"
                                "</velocityY><isOnGround>0</isOnGround></StartPosition></About></Mod>");
    write_file(map / "gui/location_settings.xml",
               "<a><Location><start>1</start><end>4</end><name>N</name></Location></a>");
    write_file(map / "Screens/Midground/2.xnb", "art");
    write_file(map / "themes.txt", "[scenery]\nparts/moon.txt");
    write_file(map / "parts/moon.txt", "a moon");
    const TempFolder out;
    convert_level(map.path(), out.path(), {.screens = 2});
    const Level level = load_level(out.path());
    CHECK(level.title == "Old");
    CHECK(level.start == Vec2{0.1F, 302});
    CHECK(level.start_velocity == Vec2{0, -3});
    CHECK(level.start_grounded == std::optional{false});
    REQUIRE(level.goals.size() == 2);
    CHECK(level.goals[1].box.height == 146);
    CHECK(level.areas.at(0).last_screen == 1);
    CHECK(read_file(level.art.at(1).midground) == "art");
    CHECK(read_file(out / "parts/moon.txt") == "a moon");
    CHECK(fs::exists(out / "themes.txt"));
}

TEST_CASE("text holds as many colours as a legend can") {
    const auto convert_colours = [](int count) {
        Image image = clear_image(60, 90);
        for (int i = 0; i < count; ++i)
            image.pixels[i] = {static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(i / 256), 9};
        const TempFolder folder;
        convert_level(write_file(folder / "a.png", png_of(image)), folder / "a.txt");
        return same_tiles(folder / "a.png", folder / "a.txt");
    };
    CHECK(convert_colours(4096));
    CHECK_THROWS_WITH(convert_colours(4097), says({"a.png", "4096"}));
}

TEST_CASE("converting loses nothing that is there, and writes nothing if it refuses") {
    const Draft draft{{"#"}, "", R"({"goal": {"screen": 2}})"};
    const TempFolder out;
    write_file(out / "Level.json", "mine");
    CHECK_THROWS_WITH(convert_level(draft.path(), out.path()), says({"Level.json", "--force"}));
    CHECK_THROWS_WITH(convert_level(draft.path(), out / "a", {.screens = 1}), says({"screen 2 is in use"}));
    CHECK_THROWS_WITH(convert_level(draft.path(), out / "a.png"), says({"a.png", ".txt"}));
    CHECK_THROWS_WITH(convert_level(draft.path(), out / "level.xnb"), says({"level.xnb", ".png"}));
    CHECK(std::distance(fs::directory_iterator{out.path()}, {}) == 1);
    CHECK(read_file(out / "Level.json") == "mine");

    convert_level(draft.path(), out.path(), {.overwrite = true});
    CHECK(load_level(out.path()).goals.size() == 1);
    CHECK_THAT(convert_level(draft.path(), draft / "level.png", {.format = MapFormat::strip}).notes.at(0),
               says({"2 maps"}));
}

TEST_CASE("a new level has no mistakes and can be won") {
    const MapFormat format = ONE_OF(MapFormat::text, MapFormat::strip, MapFormat::grid);
    const int screens = ONE_OF(1, 3);
    const TempFolder parent;
    create_level(parent / "My Tower/", format, screens);
    const LevelReport report = check_level(parent / "My Tower");
    CHECK(places(report) == Lines{});
    CHECK(report.notes == Lines{});

    World world{load_level(parent / "My Tower")};
    CHECK(world.level()->title == "My Tower");
    hold(world, {.left = true}, 20);
    while (!world.player()->progress().won) REQUIRE(climb_a_ledge(world));
    CHECK_THROWS_WITH(create_level(parent / "My Tower", format, 1), says({"My Tower", "empty folder"}));
}

} // namespace steeple::test::level_tools_test
