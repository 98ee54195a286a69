#include "support/files.hpp"
#include "support/one_of.hpp"
#include "support/picture_files.hpp"
#include "support/pictures.hpp"
#include "support/process.hpp"
#include "support/says.hpp"

#include <steeple/game.hpp>
#include <steeple/level_watcher.hpp>
#include <steeple/props.hpp>
#include <steeple/settings.hpp>
#include <steeple/steeple.hpp>

#include <catch2/catch.hpp>
#include <fmt/format.h>

namespace steeple::test::tiled_test {

namespace {

constexpr Rgba red{255, 0, 0}, green{0, 255, 0};

struct Chest : CustomEntity {
    static constexpr auto kind = "loot.chest";
    State<Vec2> placed_at{*this, "placed_at"};
    void setup() override { *placed_at = position(); }
};

struct Loot : Mod {
    void setup() override { world().define<Chest>(); }
};

/// Its tiles are 16 pixels: 1 is solid, with a red top-left pixel, and 2 is a slope.
struct Map : TempFolder {
    Map() {
        paint(green);
        write_file(path() / "set.tsx", R"(<tileset name="set" tilewidth="16" tileheight="16"><image source="Tiles.PNG"/>
            <tile id="0" type="solid"/><tile id="1" class="Slope"/></tileset>)");
    }
    void paint(Rgba colour) const {
        Image image{32, 16, std::vector(512, colour)};
        image.pixels[0] = red;
        write_file(path() / "tiles.png", png_of(image));
    }
    std::filesystem::path write(const std::string& inside, const std::string& size = R"(width="3" height="2")") const {
        return write_file(path() / "cave.tmx",
                          fmt::format(R"(<map orientation="orthogonal" {} tilewidth="16" tileheight="16">
            <tileset firstgid="1" source="set.tsx"/>{}</map>)",
                                      size, inside));
    }
    static std::string layer(const std::string& cells, const std::string& more = "") {
        return fmt::format(R"(<layer name="a" {}><data encoding="csv">{}</data></layer>)", more, cells);
    }
    Picture picture(const World& world) const {
        save_screenshot({.name = "Cave", .view = {160, 96}}, world, path() / "shot.png");
        return Picture::load(path() / "shot.png");
    }
};

std::string blocks_of(const World& world) {
    std::string text;
    for (int row = 0; row < world.level()->rows(); ++row, text += ' ')
        for (int column = 0; column < world.level()->columns(); ++column) {
            const Tile tile = world.terrain().tile(column, row);
            text += has(tile, trait::slope) ? '/' : has(tile, trait::solid) ? '#' : '.';
        }
    return text;
}

} // namespace

TEST_CASE_METHOD(Map, "each of Tiled's encodings gives the same blocks") {
    const std::string data =
        ONE_OF(R"(<data encoding="csv">0,0,2,
    1,1,1</data>)",
               R"(<data><tile/><tile/><tile gid="2"/><tile gid="1"/><tile gid="1"/><tile gid="1"/></data>)",
               R"(<data encoding="base64"> AAAAAAAAAAACAAAAAQAAAAEAAAABAAAA </data>)",
               R"(<data encoding="base64" compression="zlib">eJxjYIAAJiBmRMIAAFAABg==</data>)",
               R"(<data encoding="base64" compression="gzip">H4sIAAAAAAACA2NggAAmIGZEwgDXxNLLGAAAAA==</data>)");
    const World world{load_level(write("<group><layer>" + data + "</layer></group>"))};
    CHECK(blocks_of(world) == "...../ ..../# ###### ###### ");
    CHECK(world.level()->title == "cave");
    CHECK(load_level(path()).tiles == world.level()->tiles);
}

TEST_CASE_METHOD(Map, "a map in JSON opens too, and a flipped slope leans the other way") {
    write_file(path() / "level.tmj",
               R"({"orientation": "orthogonal", "width": 1, "height": 2, "tilewidth": 16, "tileheight": 16,
        "properties": [{"name": "title", "type": "string", "value": "Grotto"}], "tilesets": [{"firstgid": 1, "source": "set.tsx"}],
        "layers": [{"type": "tilelayer", "visible": false, "data": [2147483650, 1]}]})");
    const World world{load_level(path())};
    CHECK(blocks_of(world) == "/. #/ ## ## ");
    CHECK(world.level()->title == "Grotto");
}

TEST_CASE_METHOD(Map, "tiles are drawn with their flips, and a layer with parallax is only scenery") {
    const auto [cell, corner] = ONE_FROM(Table<std::string, Point>{{"1", {0, 0}},
                                                                   {"2147483649", {15, 0}},
                                                                   {"1073741825", {0, 15}},
                                                                   {"2684354561", {15, 0}},
                                                                   {"1610612737", {0, 15}}});
    const Box dot = picture(World{load_level(write(layer(cell + ",0,0,0,0,0")))}).find(rgb(0xFF0000)).value();
    CHECK(std::pair{dot.x, dot.y} == std::pair{56 + corner.x, 32 + corner.y});

    const World far{load_level(write(layer("1,0,0,0,0,0", R"(parallaxx="0.5")")))};
    CHECK(picture(far).find(rgb(0xFF0000)).value().x == 56 + 12);
    CHECK(blocks_of(far).find('#') == std::string::npos);
}

TEST_CASE_METHOD(Map, "objects are the start, goals, props and entities, in a classic level too") {
    std::string cells = "0";
    for (int i = 1; i < 30 * 45; ++i) cells += i < 30 * 44 ? ",0" : ",1";
    const Level level = load_level(write(layer(cells) + R"(<objectgroup><object id="1" type="start" x="100" y="704"/>
        <object id="2" class="goal" x="10" y="20" width="30" height="40"/><object id="3" type="crate" x="200" y="680" width="24" height="24"/>
        <object id="4" type="chest" x="300" y="688" width="16" height="16"><properties><property name="gold" type="int" value="7"/></properties></object>
        <object id="5" type="chets"/><object id="6"/></objectgroup>)",
                                         R"(width="30" height="45")"));
    CHECK(level.screen_count() == 2);
    CHECK(std::tuple{level.goals.at(0).screen, level.goals[0].box.y} == std::tuple{1, 20});

    World world{level, {.mods = {mod_from_class<Loot>({.id = "loot"})}, .tunables = {{"player.height", 10}}}};
    CHECK(world.player()->body().position == Vec2{91, 334});
    CHECK(Props{world}.all().at(0)->motion().position == Vec2{212, 332});
    CHECK(*world.entities().find<Chest>()->placed_at == Vec2{308, 344});
    const World fork = world.fork();
    CHECK(LevelData::of(Object{fork.c_world(), fork.entities().find<Chest>()})["properties.gold"].number() == 7);
    const std::vector<std::string> reports = world.take_reports();
    REQUIRE(reports.size() == 2);
    CHECK_THAT(reports[0], says({"cave.tmx", "object 6", "no class"}));
    CHECK_THAT(reports[1], says({"cave.tmx", "chets", "loot.chest"}));
}

TEST_CASE_METHOD(Map, "what is not supported is named") {
    CHECK_THROWS_WITH(load_level(write("", R"(width="3" height="2" infinite="1")")),
                      says({"cave.tmx", "Untick Infinite"}));
    CHECK_THROWS_WITH(
        load_level(write(R"(<layer name="b"><data encoding="base64" compression="zstd">AA</data></layer>)")),
        says({"layer", "zstd", "CSV"}));
    CHECK_THROWS_WITH(load_level(write(layer("1,1"))), says({"cave.tmx", "6 cells"}));
    CHECK_THROWS_WITH(load_level(write("", R"(width="9000" height="2")")), says({"cave.tmx", "8192"}));
    CHECK_THROWS_WITH(load_level(write("<layer>")), says({"cave.tmx", "line"}));
    std::filesystem::remove(path() / "tiles.png");
    CHECK_THROWS_WITH(load_level(write("")), says({"set.tsx", "Tiles.PNG", "not there"}));
}

TEST_CASE_METHOD(Map, "saving the map or one of its images reloads the level") {
    const auto file = write(layer("0,0,0,1,1,1"));
    Session session{load_level(file)};
    LevelWatcher watcher{file};
    write(layer("1,0,0,1,1,1") + " ");
    REQUIRE(eventually([&] { return watcher.update(session); }));
    CHECK(blocks_of(session.world()).starts_with("##"));
    paint({0, 0, 255});
    REQUIRE(eventually([&] { return watcher.update(session); }));
    CHECK(picture(session.world()).find(rgb(0x0000FF)));
}

} // namespace steeple::test::tiled_test
