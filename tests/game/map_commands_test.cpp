// new-level, convert and check, and a published map's folder, through the program.
#include "support/one_of.hpp"
#include "support/paths.hpp"
#include "support/picture_files.hpp"
#include "support/process.hpp"
#include "support/says.hpp"
#include "support/text_map.hpp"

#include <nlohmann/json.hpp>
#include <stb_image.h>

namespace steeple::test::map_commands_test {
using nlohmann::json;
using Arguments = std::vector<std::string>;

namespace {

struct Desk : TempFolder {
    ProcessResult run(const Arguments& arguments, int status = 0) const {
        ProcessResult result = run_steeple(arguments, {.folder = path()});
        CAPTURE(arguments, result.out, result.err);
        REQUIRE(result.status == status);
        return result;
    }
    json ask(Arguments arguments, int status = 0) const {
        arguments.emplace_back("--json");
        return json::parse(run(arguments, status).out);
    }
};

Image painted(Box box, Rgba colour, Image image = clear_image(screen_width, screen_height)) {
    for (int y = box.y; y < box.y + box.height; ++y)
        std::fill_n(&image.pixels[y * image.width + box.x], box.width, colour);
    return image;
}

/// One floor in a grid of 169 screens, with its goal at the right.
void publish(const std::filesystem::path& folder) {
    write_file(folder / "Level.xnb", xnb_of(painted({0, 41, 60, 4}, {0, 0, 0}, clear_image(780, 585))));
    write_file(folder / "level_settings.xml",
               "<LevelSettings><About><ending_screen>1</ending_screen><StartData><Position><X>300</X><Y>302</Y>"
               "</Position></StartData></About></LevelSettings>");
}

} // namespace

TEST_CASE("a new level passes its check, and so does the sample tower") {
    const Desk desk;
    CHECK(desk.ask({"new-level", "mine", "--format", "grid", "--screens", "5"}) ==
          json{{"map", "mine/level.png"}, {"screens", 9}});
    CHECK(desk.run({"check", "mine"}).out == "No mistakes found.\n");
    CHECK(desk.ask({"check"}) == json::array());
    CHECK_THAT(desk.run({"new-level", "mine"}, 2).err, says({"mine", "empty folder"}));
    CHECK_THAT(desk.run({"new-level", "other", "--format", "gif"}, 2).err, says({"'gif'", "strip"}));
    CHECK_THAT(desk.run({"new-level", "other", "--screens", "4294967297"}, 2).err, says({"1 to 1024"}));
}

TEST_CASE("check answers no with each mistake's place, and names a bundled mod that is not on") {
    const Desk desk;
    const std::string floor(60, '#');
    write_file(desk / "map/level.txt",
               "[legend]\no = 65,65,65\n[map]\n" + text_map({"..o", floor, floor, floor, floor}));
    CHECK(desk.ask({"check", "map"}) == json::array());
    const json mistakes = desk.ask({"check", "map", "--no-mods"}, 1);
    REQUIRE(mistakes.size() == 1);
    CHECK(json{mistakes[0]["screen"], mistakes[0]["x"], mistakes[0]["y"]} == json{1, 2, 40});
    CHECK_THAT(mistakes[0]["message"].get<std::string>(), says({"65,65,65", "'community_blocks'"}));
    CHECK_THAT(desk.run({"check", "map", "--no-mods"}, 1).out, Catch::StartsWith("screen 1, x 2, y 40: "));
    CHECK_THAT(desk.run({"check", "nowhere"}, 2).err, says({"nowhere"}));
}

TEST_CASE("a conformance scene gives the same trace after a trip through text and a grid") {
    const Desk desk;
    const auto scene = data_dir() / "conformance" / ONE_OF("mixed", "teleports");
    const auto trace = [&](const std::string& level) {
        desk.run({"run", level, "--inputs", scene / "inputs.tas", "--trace", "trace.csv", "--no-mods"});
        return read_file(desk / "trace.csv");
    };
    desk.run({"convert", scene, "text"});
    desk.run({"convert", "text", "grid", "--to", "grid"});
    desk.run({"convert", "grid", "strip/map.PNG"});
    const std::string expected = trace(scene);
    for (const char* level : {"text", "grid", "strip/map.PNG"}) CHECK((trace(level) == expected));
}

TEST_CASE("a legend's block from a bundled mod converts to its colour") {
    const Desk desk;
    write_file(desk / "map/level.txt", "[legend]\n> = conveyor.right\n[map]\n" + floor_map('>'));
    write_file(desk / "wait.tas", "30");
    desk.run({"convert", "map", "picture", "--to", "strip", "--no-mods"});
    const json carried = desk.ask({"run", "picture", "--inputs", "wait.tas"});
    CHECK(carried["x"] > 231);
    CHECK(carried == desk.ask({"run", "map", "--inputs", "wait.tas"}));
}

TEST_CASE("a published map is won where its settings say") {
    const Desk desk;
    publish(desk / "map");
    write_file(desk / "walk.tas", "100,R");
    const json result = desk.ask({"run", "map", "--inputs", "walk.tas"});
    CHECK(result["won"] == true);
    CHECK(result["x"] == 327);
    CHECK(desk.ask({"check", "map"}) == json::array());
}

TEST_CASE("a map's art is drawn back to front, with the player before the foreground") {
    const Desk desk;
    publish(desk / "map");
    write_file(desk / "wait.tas", "1");
    const auto shoot = [&] {
        desk.run({"run", "map", "--inputs", "wait.tas", "--screenshot", "shot.png"});
        Image shot = clear_image(screen_width, screen_height);
        stbi_uc* pixels = stbi_load((desk / "shot.png").c_str(), &shot.width, &shot.height, nullptr, 4);
        REQUIRE(pixels != nullptr);
        std::memcpy(shot.pixels.data(), pixels, shot.pixels.size() * 4);
        stbi_image_free(pixels);
        return [shot](int x, int y) { return shot.pixels[y * screen_width + x]; };
    };
    const auto plain = shoot();
    constexpr Rgba blue{0, 0, 200}, green{0, 200, 0}, red{200, 0, 0};
    write_file(desk / "map/Screens/Background/BG1.png", png_of(painted({0, 0, 480, 360}, blue)));
    const auto backed = shoot();
    CHECK(backed(100, 200) == blue);
    CHECK(backed(100, 345) != blue);

    write_file(desk / "map/Screens/midground/1.xnb",
               xnb_of(painted({200, 200, 200, 130}, green, painted({0, 200, 50, 50}, {255, 0, 0, 102}))));
    write_file(desk / "map/Screens/foreground/fg1.xnb", xnb_of(painted({290, 320, 40, 8}, red)));
    const auto whole = shoot();
    CHECK(whole(100, 345) == blue);
    CHECK(whole(210, 210) == green);
    CHECK(whole(10, 210) == Rgba{102, 0, 120});
    CHECK(whole(309, 312) != green);
    CHECK(whole(309, 322) == red);

    std::filesystem::remove_all(desk / "map/Screens");
    write_file(desk / "map/screens/midground/1.png", "not a picture");
    CHECK(shoot()(100, 345) == plain(100, 345));
}

} // namespace steeple::test::map_commands_test
