#include "scripted_mod.hpp"
#include "support/files.hpp"
#include "support/room.hpp"
#include "support/says.hpp"
#include "support/text_map.hpp"

#include <steeple/settings.hpp>

namespace steeple::test::settings_test {
namespace {

Level level_with(const std::string& json, const std::string& map = floor_map()) {
    const TempFolder folder;
    write_file(folder / "level.txt", map);
    write_file(folder / "level.json", json);
    return load_level(folder.path());
}

ModCode belts() {
    return scripted("belts", [](WorldView world) {
        world.terrain().define_block({.id = "belts.belt", .colour = {9, 0, 0}, .last_colour = Colour{9, 0, 9}});
    });
}
ModCode springs() {
    return scripted("springs", [](WorldView world) {
        world.terrain().define_block({.id = "springs.spring", .colour = {9, 0, 0}, .last_colour = Colour{9, 0, 9}});
    });
}

ModCode wings() {
    return scripted("wings", [](WorldView world) {
        Settings{world}.declare({"wings.lift", "Lift", "How hard they beat", SettingType::number, 2, 1, 5, 0.5F});
        Settings{world}.declare({.name = "wings.shape", .type = SettingType::choice, .choices = {"bat", "bird"}});
    });
}
ModCode compass() {
    return scripted(
        "compass", [](WorldView world) { Settings{world}.declare({.name = "compass.shown", .initial = 1}); },
        ModCategory::observer);
}

} // namespace

TEST_CASE("level data is read by path, in forks too") {
    const World world{level_with(R"({"mods": {"lifts": {"cars": [{"from": [8, 16.5], "name": "Zürich"}, {"on": true}],
                                    "a.b": {"c": 3}, "none": null}}})")};
    const World fork = world.fork();
    const LevelData data{fork, "lifts"};
    CHECK(data["cars"].elements().size() == 2);
    CHECK(data["cars"][0]["from"].vector() == Vec2{8, 16.5F});
    CHECK(data["cars[0].name"].text() == "Zürich");
    CHECK(data["cars"][1]["on"].boolean());
    CHECK(data["a.b"]["c"].whole(0, 3) == 3);
    CHECK(data.keys() == std::vector<std::string>{"a.b", "cars", "none"});
    CHECK(data["none"]["deeper"].number_or(7) == 7);
    CHECK_FALSE(data["cars"][2].present());
    CHECK(LevelData{fork}["cars"].count() == 0);
    CHECK_FALSE(LevelData{World{}}.present());

    CHECK_THROWS_WITH(data["cars"][0]["name"].number_or(1), says({"level.json: mods.lifts.cars[0].name", "a number"}));
    CHECK_THROWS_WITH(data["cars"][1]["from"].vector(), says({"mods.lifts.cars[1].from is missing", "[120, 300]"}));
    CHECK_THROWS_WITH(data["cars"]["from"].present(), says({"mods.lifts.cars is", "an object"}));
    CHECK_THROWS_WITH(data["a.b.c"].count(), says({"mods.lifts.a.b.c is", "a list"}));
    CHECK_THROWS_WITH(data["a.b.c"].whole(0, 2), says({"level.json: mods.lifts.a.b.c", "from 0 to 2"}));
    CHECK_THROWS_WITH(data["cars[x]"].present(), says({"not a path"}));
}

TEST_CASE("bad level data leaves its mod out, with the place") {
    const ModCode mod = scripted("lifts", [](WorldView world) { (void)LevelData{world}["speed"].number(); });
    CHECK(World{level_with(R"({"mods": {"lifts": {"speed": 2}}})"), {.mods = {mod}}}.mod_failures().empty());
    const World world{level_with(R"({"mods": {"lifts": {"speed": "2"}}})"), {.mods = {mod}}};
    CHECK_THAT(world.mod_failures().at(0).reason, says({"level.json: mods.lifts.speed", "without quotes"}));
}

TEST_CASE("a level settles a clash of colours, and its tiles keep their channels") {
    const std::string map = "[legend]\n= = 9,0,4\n[map]\n" + floor_map('=');
    World clashing{level_with("{}", map), {.mods = {belts(), springs()}}};
    CHECK(std::string{clashing.terrain().tile(0, 44).block} == "belts.belt");
    CHECK_THAT(clashing.take_reports().at(0), says({"'belts'", "'springs'", R"({"9,0,4": "springs.spring"})"}));

    const Level level = level_with(R"({"colours": {"9, 0, 4": "springs.spring"}})", map);
    World settled{level, {.mods = {belts(), springs()}}};
    CHECK(std::string{settled.terrain().tile(0, 44).block} == "springs.spring");
    CHECK(settled.terrain().tile(0, 44).colour.blue == 4);
    CHECK(settled.take_reports().empty());
    CHECK(World{level, {.mods = {belts()}}}.missing_blocks() == std::vector<std::string>{"springs.spring"});

    CHECK_THROWS_WITH(level_with(R"({"colours": {"9,0,256": "a.b"}})"), says({"level.json", "not a colour"}));
    CHECK_THROWS_WITH(level_with(R"({"colours": {"9,0,4,1": "a.b"}})"), says({"not a colour"}));
    CHECK_THROWS_WITH(level_with(R"({"colours": {"9,0,4": "spring"}})"), says({"a block's id"}));
    CHECK_THROWS_WITH(level_with(R"({"colours": {"9,0,4": "a.b", "9, 0,4": "a.c"}})"), says({"twice"}));
    CHECK_THROWS_WITH(level_with(R"({"colors": {}})"), says({"'colours'"}));
}

TEST_CASE("settings are listed with all that a menu needs") {
    const World world{WorldOptions{.mods = {wings(), compass()}}};
    const std::vector<SettingInfo> all = Settings{world}.list();
    REQUIRE(all.size() == 3);
    CHECK(std::tie(all[0].label, all[0].description, all[0].owner) ==
          std::tuple{"Lift", "How hard they beat", "wings"});
    CHECK(std::tie(all[0].value, all[0].minimum, all[0].maximum, all[0].step) == std::tuple{2.0F, 1.0F, 5.0F, 0.5F});
    CHECK(all[1].choices == std::vector<std::string>{"bat", "bird"});
    CHECK((all[1].simulated && !all[2].simulated));

    CHECK_THROWS_WITH(Settings{world}.set("wings.lift", 6), says({"wings.lift", "from 1 to 5"}));
    CHECK_THROWS_WITH(Settings{world}.set("wings.shape", 0.5F), says({"whole number"}));
    CHECK_THROWS_WITH(Settings{world}.get("wings.left"), says({"'wings.lift'?"}));
    CHECK_THROWS_WITH(Settings{world}.declare({"wings.lift"}), says({"already declared by 'wings'"}));
    CHECK_THROWS_WITH(Settings{world}.declare({.name = "a.b", .type = SettingType::choice}), says({"some choices"}));
}

TEST_CASE("a mod's setting is state, and an observer's is not") {
    const WorldOptions options{.mods = {wings(), compass()}};
    World world{options};
    const Settings settings{world};
    const Snapshot start = world.snapshot();
    const std::uint64_t hash = world.hash();
    settings.set("compass.shown", 0);
    CHECK(world.hash() == hash);
    settings.set("wings.lift", 4);
    CHECK(world.hash() != hash);

    const World fork = world.fork();
    World loaded{options};
    loaded.load_state(world.save_state());
    world.restore(start);
    CHECK(settings.get("wings.lift") == 2);
    CHECK_FALSE(settings.on("compass.shown"));
    CHECK(Settings{fork}.get("wings.lift") == 4);
    CHECK_FALSE(Settings{fork}.on("compass.shown"));
    CHECK(Settings{loaded}.get("wings.lift") == 4);

    const auto meddler = scripted(
        "meddler", [](WorldView view) { Settings{view}.set("wings.lift", 3); }, ModCategory::observer);
    CHECK_THAT((World{WorldOptions{.mods = {wings(), meddler}}}.mod_failures().at(0).reason), says({"is an observer"}));
}

} // namespace steeple::test::settings_test
