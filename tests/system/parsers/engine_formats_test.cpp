// Damaged files for each of the engine's parsers. The sanitizers end the run at any bad access or undefined behaviour.
#include "damage.hpp"
#include "support/files.hpp"
#include "support/paths.hpp"
#include "support/picture_files.hpp"
#include "support/room.hpp"
#include "support/text_map.hpp"

#include "base/json.hpp"
#include "base/text_file.hpp"
#include "base/words.hpp"
#include "base/zip_file.hpp"
#include "level/formats/level_formats.hpp"
#include "level/formats/picture.hpp"
#include "loader/library_check.hpp"
#include "manifest/version.hpp"
#include "published/published.hpp"
#include "published/xnb.hpp"
#include "saves/mod_settings.hpp"
#include "saves/save_format.hpp"
#include "support/one_of.hpp"
#include "support/published_map.hpp"

#include <steeple/mod_loader.hpp>
#include <steeple/settings.hpp>

#include <catch2/catch.hpp>
#include <zip.h>

namespace steeple::test::engine_formats_test {
namespace {

Image small_map() {
    Image image = clear_image(60, 45);
    for (std::size_t i = 0; i < image.pixels.size(); i += 11) image.pixels[i] = {0, 0, 0};
    image.pixels[5] = {9, 9, 9, 99};
    return image;
}

void check_level_file(const std::string& name, const std::string& good) {
    const TempFolder folder;
    if (!name.ends_with(".png") && !name.ends_with(".xnb"))
        write_file(folder / "level.png", png_of(clear_image(60, 90)));
    check_survives_damage(good, [&](const std::string& bytes) {
        write_file(folder / name, bytes);
        load_level(folder.path());
    });
}

/// Gives each whole chunk the right checksum, so that the damage reaches what lies behind that check.
std::string with_checksums_mended(std::string png) {
    for (std::size_t at = 8; at + 12 <= png.size();) {
        std::size_t length = 0;
        for (const char byte : png.substr(at, 4)) length = length << 8U | static_cast<std::uint8_t>(byte);
        if (length > png.size() - at - 12) break;
        png.replace(at, length + 12, png_chunk(png.substr(at + 4, 4), png.substr(at + 8, length)));
        at += length + 12;
    }
    return png;
}

/// The same for a save.
std::string with_checksum_mended(const std::string& save) {
    nlohmann::json file = host::parse_json(save, "the save");
    if (!file.is_object()) return save;
    file.erase("checksum");
    const std::string sum = host::hex_word(host::checksum(file.dump()));
    file["checksum"] = sum;
    return file.dump();
}

std::string small_zip() {
    const TempFolder folder;
    zip_t* archive = zip_open((folder / "a.zip").c_str(), ZIP_CREATE, nullptr);
    const std::string text(500, 'a');
    for (const char* name : {"rope/rope.so", "rope/assets/knot.png"})
        zip_file_add(archive, name, zip_source_buffer(archive, text.data(), text.size(), 0), 0);
    REQUIRE(zip_close(archive) == 0);
    return read_file(folder / "a.zip");
}

class Tuned : public Mod {
    void setup() override {
        Settings{world()}.declare({.name = "tuned.speed", .type = SettingType::number, .maximum = 9});
    }
};

} // namespace

TEST_CASE("damaged text maps") {
    std::string legend = "; a note\n[legend]\n";
    for (const char letter : std::string{"abcdefgh"}) legend += letter + std::string{" = 10,200,30 ; a colour\n"};
    check_survives_damage(legend + "█ = belt.left\n[map]\n" + text_map({"ad#/"}),
                          [](const std::string& text) { parse_level_text(text); });
}

TEST_CASE("damaged PNG files") {
    const PngForm form = ONE_OF(PngForm{}, PngForm{PngColours::palette, 2, true}, PngForm{PngColours::rgb, 16});
    const TempFolder folder;
    check_survives_damage(png_of(small_map(), form), [&](const std::string& bytes) {
        load_level(write_file(folder / "level.png", with_checksums_mended(bytes)));
    });
}

TEST_CASE("damaged XNB files") {
    check_level_file("level.xnb", xnb_of(small_map()));
    const TempFolder folder;
    check_survives_damage(xnb_of({2, 1, {{1, 2, 3, 4}, {200, 9, 9, 128}}}), [&](const std::string& bytes) {
        host::load_screen_art(write_file(folder / "1.xnb", bytes));
    });
}

TEST_CASE("damaged XNB files that are packed, or hold DXT or a sound") {
    const std::uint8_t flags = ONE_OF(0, 0x40, 0x80);
    const TempFolder folder;
    check_survives_damage(
        xnb_of_texture(6, 5, std::string(64, 'k'), {.flags = flags, .format = 6}),
        [&](const std::string& bytes) { host::load_screen_art(write_file(folder / "1.xnb", bytes)); });
    check_survives_damage(xnb_of_sound(sine_samples(440, 0.001), 1, 16, flags), [&](const std::string& bytes) {
        const host::published::WavBytes wav = host::published::open_xnb_sound(write_file(folder / "a.xnb", bytes));
        std::array<char, 50> piece{};
        for (std::int64_t at = 0; at < 300; at += 30) wav.read(at, piece);
    });
}

TEST_CASE("damaged files of a published map") {
    const auto [name, text] = ONE_FROM(published_map_xml());
    CAPTURE(name);
    const TempFolder folder;
    for (const char* file : {"props/textures/lamp.xnb", "screens/scrolling/textures/cloud.xnb",
                             "audio/background/organ.xnb", "props/textures/old_man/hermit.xnb"})
        if (name.substr(0, 3) == std::string_view{file, 3}) write_file(folder / file, xnb_of(clear_image(4, 4)));
    check_survives_damage(text, [&, file = name](const std::string& bytes) {
        write_file(folder / file, bytes);
        Level level;
        level.tiles.resize(std::size_t{3} * screen_columns * screen_rows);
        host::published::dress(level, folder.path());
        if (!level.warnings.empty()) throw Error{level.warnings.front()};
    });
}

TEST_CASE("damaged level.json") {
    check_level_file("level.json", R"({"format": 1, "title": "a", /* a note */ "required_mods": ["m"],
        "start": {"x": 1, "y": 2, "vx": 3, "grounded": 1}, "goal": [{"screen": 2, "x": 3, "y": 4, "width": 5}],
        "areas": [{"name": "n", "first_screen": 1, "last_screen": 2}], "tunables": {"b": 0.5},
        "colours": {"1,2,3": "a.b"}, "mods": {"m": [1]}})");
}

TEST_CASE("damaged XML settings") {
    check_level_file("level_settings.xml", R"(<?xml version="1.0"?><LevelSettings><About><title>A &amp; B</title>
        <ending_screen>2</ending_screen><ending_screen_second xsi:nil="true"/><ending_screen_third>9
        </ending_screen_third><StartData><Position><X>1.5</X><Y>2</Y></Position><Velocity><X>3</X></Velocity>
        </StartData></About></LevelSettings>)");
    check_level_file("mod.xml", "<Mod><About><ending_screen_owl>1</ending_screen_owl><StartPosition><positionX>1"
                                "</positionX><isOnGround>1</isOnGround></StartPosition></About></Mod>");
    check_level_file("gui/location_settings.xml",
                     "<a><Location><start>1</start><end>2</end><name>N</name></Location><!-- b --></a>");
}

TEST_CASE("damaged text in UTF-16") {
    const std::u16string_view wide = u"\uFEFF{\r\n\"title\": \"Café \U0001F514 \U0001F514\"}";
    check_level_file("level.json", {reinterpret_cast<const char*>(wide.data()), wide.size() * 2});
}

TEST_CASE("damaged input files and replays") {
    const TempFolder folder;
    write_file(folder / "part.tas", "#a\n1\n#b");
    check_survives_damage("#top\n@100,-200,1\n35,L,J,+dash # note\n!chat.gust,2.5,\"a%22b\"\n1\n***!5\n"
                          "Read,part.tas,a,3 // x\nRead,\"part\",1,2\n",
                          [&](const std::string& text) { format_inputs(parse_inputs(text, folder / "main.tas")); });
    check_survives_damage("# steeple replay 1\n# steeple level 00000000000000ab A%20title\n# steeple mod a 1.0\n"
                          "# steeple set gravity 0.2\n# steeple clock -4\n# steeple split 3 Moat\n# steeple won 9\n"
                          "9,R\n# steeple tune 2 gravity 0.5\n# steeple switch 3 apply_gravity 0\n"
                          "# steeple hash 9 00000000000000cd a=00000000000000ef\n",
                          [](const std::string& text) { host::format_replay(host::read_replay(parse_inputs(text))); });
}

TEST_CASE("damaged saves") {
    host::Save save = host::parse_save(read_file(data_dir() / "saves" / "format-1.json"));
    save.state.objects.resize(6); // the rest are more of the same, and only slow the rounds
    check_survives_damage(host::format_save(save),
                          [](const std::string& text) { host::parse_save(with_checksum_mended(text)); });
}

TEST_CASE("damaged plans") {
    const World world;
    check_survives_damage(R"({"kind": "sequence", "name": "a", "children": [{"kind": "wait", "arguments": [10]},
        {"kind": "fallback", "children": [{"kind": "wait", "name": "b", "arguments": [2]}]}]})",
                          [&](const std::string& text) { parse_plan(world, text); });
}

TEST_CASE("damaged level data, and paths into it") {
    const std::string data = R"({"lifts": [{"from": [1, 2], "speed": 3, "name": "a"}]})";
    Level level = Room{}.level;
    level.mod_data["program"] = data;
    const World world{level};
    check_survives_damage("lifts[0].speed", [&](const std::string& path) { (void)LevelData{world}[path].present(); });
    check_survives_damage(data, [&](const std::string& text) {
        level.mod_data["program"] = text;
        const World damaged{level};
        const LevelData lift = LevelData{damaged}["lifts"][0U];
        (void)std::tuple{lift["from"].vector(), lift["speed"].number(), lift["name"].text()};
    });
}

TEST_CASE("damaged props") {
    Level level = Room{}.level;
    check_survives_damage(R"([{"kind": "crate", "screen": 1, "at": [66, 240], "size": [20, 20], "mass": 0.6},
        {"kind": "pendulum", "at": [260, 8], "length": 150, "size": [56, 8]},
        {"kind": "debris", "at": [200, 328], "count": 5},
        {"kind": "circle", "at": [400, 300], "radius": 11, "bounce": 0.4}])",
                          [&](const std::string& text) {
                              level.mod_data["props"] = text;
                              World{level}.tick();
                          });
}

TEST_CASE("damaged choices and settings of mods") {
    const TempFolder data;
    check_survives_damage(R"({"double_jump": true, "dash": false})", [&](const std::string& text) {
        write_file(data / "mods.json", text);
        load_mod_choices(data.path());
    });
    const World world{Room{}.level, {.mods = {mod_from_class<Tuned>({.id = "tuned"})}}};
    check_survives_damage(R"({"settings": {"tuned.speed": 2}, "keys": {"a": "b"}})", [&](const std::string& text) {
        write_file(data / "settings" / "tuned.json", text);
        std::vector<std::string> messages;
        host::ModSettings{data.path(), messages}.for_new_run(world, {}, {});
        if (!messages.empty()) throw Error{messages.front()};
    });
}

TEST_CASE("damaged versions and ranges") {
    check_survives_damage(">=1.2.3-rc.1 <2 || ^3.4 || ~5.x", [](const std::string& text) {
        const auto range = host::VersionRange::parse(text);
        if (!range) throw Error{"not a range"};
        (void)range->contains(*host::Version::parse("9223372036854775807.1.2-a.3"));
    });
    check_survives_damage("v1.2.3-rc.1+build", [](const std::string& text) {
        if (!host::Version::parse(text)) throw Error{"not a version"};
    });
}

TEST_CASE("damaged libraries and zips") {
    check_survives_damage(read_file(library_path("numbered")), host::check_library);
    const TempFolder folder;
    check_survives_damage(small_zip(), [&](const std::string& bytes) {
        const host::ZipReader zip{write_file(folder / "a.zip", bytes)};
        const TempFolder unpacked;
        for (const host::ZipEntry& entry : zip.files()) zip.extract(entry, unpacked.path());
    });
}

TEST_CASE("damaged maps from Tiled") {
    const auto [name, good] = ONE_FROM(Table<std::string, std::string>{
        {"a.tmx", R"(<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16" margin="1"><image source="t.png" trans="ff00ff"/><tile id="0" type="slope">
        <animation><frame tileid="1" duration="9"/></animation></tile></tileset><group offsetx="0"><layer><data encoding="csv">1,2147483649</data></layer></group>
        <objectgroup><object id="1" type="goal" x="1" y="2" width="3" height="4"/><object id="2" type="crate" gid="1"/></objectgroup></map>)"},
        {"a.tmj",
         R"({"orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{"type": "tilelayer",
        "encoding": "base64", "data": "AQAAAAAAAAA="}, {"objects": [{"type": "a", "x": 1, "properties": [{"name": "b", "value": 2}]}]}]})"}});
    const TempFolder folder;
    write_file(folder / "t.png", png_of(clear_image(40, 20)));
    check_survives_damage(good,
                          [&, file = folder / name](const std::string& bytes) { load_level(write_file(file, bytes)); });
}

} // namespace steeple::test::engine_formats_test
