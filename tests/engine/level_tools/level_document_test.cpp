#include "base/json.hpp"
#include "base/json_rewrite.hpp"
#include "level_tools/level_copies.hpp"
#include "level_tools/level_document.hpp"
#include "support/files.hpp"
#include "support/one_of.hpp"
#include "support/paths.hpp"
#include "support/says.hpp"

#include <steeple/steeple.hpp>

#include <catch2/catch.hpp>
#include <fmt/format.h>

#include <random>

namespace steeple::test::level_document_test {

namespace fs = std::filesystem;
using host::LevelDocument;
using nlohmann::json;
namespace {

constexpr MapTile stone{{0, 0, 0}}, ice{{0, 255, 255}};

constexpr auto settings_text = R"(// Mine.
{
  "title": "Caf\u00e9", /* not final */
  "my tool": {"zoom": 1.50},
  "goal": {"screen": 3},
  "props": [
    {"kind": "crate", "screen": 2, "at": [60, 328], "size": [24, 24]}, // the first
    {"kind": "crate", "at": [90, 328], "size": [24, 24]}
  ],
  "areas": [{"name": "Low", "last_screen": 2}, {"name": "High", "first_screen": 3}] // two
}
)";

struct Folder {
    explicit Folder(MapFormat format = MapFormat::text) : map{create_level(level, format, 3).map} {
        write_file(level / "level.json", settings_text);
    }
    [[nodiscard]] std::string bytes() const { return read_file(map) + read_file(level / "level.json"); }

    TempFolder folder;
    fs::path level = folder / "level", map;
};

void edit_at_random(LevelDocument& document, std::mt19937& random) {
    const auto below = [&](int limit) { return static_cast<int>(random() % static_cast<unsigned>(limit)); };
    const int count = document.level()->screen_count(), choice = below(8);
    json settings = document.settings();
    std::vector<std::optional<int>> order;
    for (int screen = 0; screen < count; ++screen) order.emplace_back(screen);
    if (choice == 0) order.emplace(order.begin() + below(count + 1));
    if (choice == 1 && count > 1) order.erase(order.begin() + below(count));
    if (choice == 2) std::swap(order.front(), order[below(count)]);
    if (choice == 3) settings["props"].push_back({{"kind", "a \"b\" //"}, {"at", {below(99), 0.5}}});
    if (choice == 4) settings.erase(below(2) == 0 ? "title" : "my tool");
    document.set_settings(settings);
    if (choice < 3) document.arrange_screens(order);
    const std::array tiles{MapTile{}, stone, MapTile{{255, 0, 0}}, MapTile{{9, 9, static_cast<std::uint8_t>(below(3))}},
                           document.tile_for("belt.left", {1, 2, 3})};
    for (int i = 0; choice > 4 && i < 30; ++i)
        document.paint({below(60), below(document.size().y)}, tiles.at(below(5)));
    document.commit();
}

} // namespace

TEST_CASE("random edits are saved as they are, and undoing them all gives the same bytes") {
    const Folder made{ONE_OF(MapFormat::text, MapFormat::strip, MapFormat::grid)};
    std::mt19937 random{ONE_OF(1U, 2U, 3U, 4U)};
    const std::string before = made.bytes();
    LevelDocument document{made.level};
    for (int edit = 0; edit < 25; ++edit) {
        edit_at_random(document, random);
        if (edit % 5 != 4) continue;
        document.save();
        const LevelDocument saved{made.level};
        REQUIRE(saved.level()->tiles == document.level()->tiles);
        REQUIRE(saved.settings() == document.settings());
    }
    const std::string after = made.bytes();
    CHECK(after != before);
    for (const char* comment : {"// Mine.", "/* not final */", "// the first", "// two"})
        CHECK_THAT(after, Catch::Contains(comment));
    while (document.undo()) {
    }
    document.save();
    CHECK(made.bytes() == before);
    while (document.redo()) {
    }
    document.save();
    CHECK(made.bytes() == after);
}

TEST_CASE("a save changes only what was edited, in any spelling") {
    const Folder made;
    const std::string end = ONE_OF("\n", "\r\n");
    const auto map_with = [&](const std::string& row, const std::string& legend) {
        std::string text = "\xEF\xBB\xBF; Mine" + end + "[Legend]" + end + legend + "A = 0,0,0 ; bricks" + end +
                           "# = 1,2,3" + end + "[map]" + end;
        for (int i = 0; i < 44; ++i) text += std::string(60, '.') + end;
        return text + "; The floor" + end + "  " + row + std::string(56, 'A') + " ";
    };
    write_file(made.map, map_with("\\/#.", ""));
    write_file(made.level / "level.json", "{ }");
    LevelDocument document{made.level};
    document.save();
    CHECK(read_file(made.map) == map_with("\\/#.", ""));
    document.paint({2, 44}, document.tile_for("belt.left", {}));
    document.paint({3, 44}, stone);
    document.save();
    CHECK(made.bytes() == map_with("\\/BA", "B = belt.left" + end) + "{ }");
}

TEST_CASE("edited JSON keeps its comments, order and numbers") {
    const auto rewritten = [](const char* text, const char* wanted) {
        return host::rewrite_json(text, json::parse(wanted));
    };
    CHECK(rewritten("{\"b\": 1.50, /* } */ \"a\": [1,2]}", R"({"b": 1.5, "a": [1, 3]})") ==
          "{\"b\": 1.50, /* } */ \"a\": [1,3]}");
    CHECK(rewritten("{\n\t\"a\": 1 // one\n}\n", R"({"a": 1, "b": {"c": [1, 2]}})") ==
          "{\n\t\"a\": 1, // one\n\t\"b\": {\"c\": [1, 2]}\n}\n");
    CHECK(rewritten("[1, 2.0, 3]", "[2, 3]") == "[ 2.0, 3]");
    CHECK(host::parse_json(rewritten("{ // none\n}", R"({"a": 1})"), "") == json{{"a", 1}});
}

TEST_CASE("what is on a screen goes with it") {
    const Folder made;
    LevelDocument document{made.level};
    document.paint({1, 100}, MapTile{{3, 0, 255}});
    document.arrange_screens({std::nullopt, 0, 2});
    const Level& level = *document.level();
    CHECK((level.start.y == 302 - 360 && level.goals.at(0).screen == 2 && level.areas.at(0).last_screen == 1));
    CHECK(document.settings()["props"] ==
          json::parse(R"([{"kind": "crate", "screen": 2, "at": [90, 328], "size": [24, 24]}])"));
    document.arrange_screens({0, 1, std::nullopt, 2});
    CHECK(document.tile({1, 100}) == MapTile{{4, 0, 255}});
    CHECK_THROWS_WITH(document.set_settings({{"goal", {{"screen", 9}}}}), says({"level.json", "goal.screen"}));
    document.save();
    CHECK_THAT(read_file(made.map), Catch::Contains("; screen 4\n") && Catch::Contains("; screen 1\n....."));
}

TEST_CASE("unsaved work comes back, and knows that the files have changed since") {
    const Folder made{ONE_OF(MapFormat::text, MapFormat::strip)};
    LevelDocument killed{made.level, made.folder / "drafts"};
    killed.paint({5, 5}, ice);
    killed.commit();
    killed.draft_job()();
    CHECK_FALSE(killed.has_changed_on_disk());
    write_file(made.level / "level.json", "{}");

    LevelDocument document{made.level, made.folder / "drafts"};
    CHECK((document.tile({5, 5}) == ice && document.is_modified() && document.has_changed_on_disk()));
    document.save();
    document.draft_job()();
    CHECK(fs::is_empty(made.folder / "drafts"));
    CHECK(read_file(made.level / "level.json") == settings_text);
}

TEST_CASE("Jump King's settings and Tiled's maps are edited as copies") {
    const Folder made;
    CHECK(host::editable_level(made.level, made.folder / "shelf") == made.level);
    fs::remove(made.level / "level.json");
    write_file(made.level / "level_settings.xml",
               "<LevelSettings><About><ending_screen>2</ending_screen></About></LevelSettings>");
    CHECK(LevelDocument{host::editable_level(made.level, made.folder / "shelf")}.level()->goals.at(0).screen == 1);

    const fs::path tiled = source_dir() / "examples/hop/assets/levels/meadow.tmx";
    const LevelDocument copy{host::editable_level(tiled, made.folder / "shelf")};
    CHECK((copy.level()->is_free() && copy.level()->tiles.size() == load_level(tiled).tiles.size() &&
           !copy.settings()["entities"].empty()));
}

} // namespace steeple::test::level_document_test
