#include "base/zip_file.hpp"
#include "level/formats/level_formats.hpp"
#include "support/files.hpp"
#include "support/paths.hpp"
#include "support/process.hpp"
#include "support/says.hpp"

#include <steeple/level_tools.hpp>
#include <steeple/steeple.hpp>

#include <catch2/catch.hpp>
#include <fmt/format.h>

namespace steeple::test::level_sharing_test {

namespace fs = std::filesystem;
namespace {

struct Maker {
    Maker() { create_level(level, MapFormat::text, 2); }
    [[nodiscard]] ProcessResult steeple(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), steeple_program());
        arguments.emplace_back("--no-mods");
        return Process{arguments, {.environment = {{"XDG_DATA_HOME", folder / "home"}}}}.wait();
    }

    TempFolder folder;
    fs::path level = folder / "level", zip = folder / "out.zip";
};

} // namespace

TEST_CASE_METHOD(Maker, "a packed level opens as its folder does, and its route wins") {
    write_file(level / "sounds/readme.txt", "mine");
    write_file(level / ".git/config", "secret");
    REQUIRE(steeple({"pack", level, "--out", zip}).status == 0);
    const host::ZipReader reader{zip};
    std::vector<std::string> names;
    for (const host::ZipEntry& file : reader.files()) {
        names.push_back(file.path.generic_string());
        reader.extract(file, folder / "unpacked");
    }
    CHECK(names ==
          std::vector<std::string>{"level.json", "level.txt", "picture.png", "route.tas", "sounds/readme.txt"});
    CHECK_THAT(steeple({"run", zip, "--inputs", folder / "unpacked/route.tas", "--json"}).out,
               Catch::Contains("\"won\": true"));
}

TEST_CASE_METHOD(Maker, "a level with no route is packed only when that is asked for") {
    write_file(level / "level.json", R"({"goal": {"screen": 2, "y": 0, "height": 8}})");
    CHECK((steeple({"pack", level, "--out", zip}).status == 1 && !fs::exists(zip)));
    CHECK_THAT(steeple({"pack", level, "--out", level / "level.txt"}).err, says({".zip"}));
    CHECK((steeple({"pack", level, "--out", zip, "--unproven"}).status == 0 && fs::exists(zip)));
}

TEST_CASE_METHOD(Maker, "a zip may wrap its level, and may not lead out of its folder") {
    const std::string map = read_file(level / "level.txt");
    host::write_zip(zip, {{"Read me.txt", ""}, {"v2/Tower/LEVEL.TXT", map}, {"__MACOSX/v2/._level.txt", ""}});
    CHECK(steeple({"check", zip}).status == 0);
    host::write_zip(zip, {{"a/level.txt", map}, {"b/level.txt", map}});
    CHECK_THAT(steeple({"check", zip}).err, says({"out.zip", "Zip one level's folder"}));
    host::write_zip(zip, {{"../level.txt", map}});
    CHECK_THAT(steeple({"check", zip}).err, says({"out.zip", "../level.txt"}));
}

TEST_CASE_METHOD(Maker, "check finds a character in mid-air, a paint program's red and an enlarged picture") {
    write_file(level / "level.json", R"({"characters": [{"kind": "guard", "screen": 1, "x": 99, "y": 328},
        {"kind": "guard", "screen": 1, "x": 20, "y": 23}]})");
    CHECK_THAT(steeple({"check", level}).out,
               Catch::Contains("characters[1] is in mid-air") && !Catch::Contains("characters[0]"));

    Level doubled;
    doubled.tiles.resize(std::size_t{4} * 60 * 45);
    for (const TilePlace place : {TilePlace{0, 2, 2}, {0, 3, 2}, {0, 2, 3}, {0, 3, 3}})
        doubled.tiles[host::tile_index(doubled, place)] = MapTile{{237, 28, 36}};
    const ProcessResult checked =
        steeple({"check", write_file(folder / "big/level.png", host::format_map_png(doubled, {2, 2}))});
    CHECK_THAT(checked.out + checked.err, Catch::Contains("enlarged 2 times") && Catch::Contains("For a slope"));
}

} // namespace steeple::test::level_sharing_test
