#include "base/run_time.hpp"
#include "frontend/editor/editor.hpp"
#include "frontend/editor/screen_markers.hpp"
#include "frontend/menus/pages.hpp"
#include "on_screen.hpp"
#include "shell_fixture.hpp"
#include "support/says.hpp"
#include "tower.hpp"

#include <steeple/steeple.hpp>

#include <catch2/catch.hpp>
#include <fmt/format.h>

#include <csignal>

namespace steeple::test::editor_test {

namespace fs = std::filesystem;
using host::Findings;
namespace {

constexpr MapTile stone{{0, 0, 0}}, ice{{0, 255, 255}};

/// One of the window's pixels is one of the first screen's.
struct Bench {
    Bench() { open(); }
    void open() {
        editor.emplace(host::EditorSetup{tower::game(), level, {}, folder / "data"});
        editor->bench.view = {whole_screen, {240, 180}};
    }
    void keys(std::initializer_list<const char*> names) {
        for (const char* name : names) editor->handle(host::Press{host::Device::keyboard, name, true});
        for (const char* name : names) editor->handle(host::Press{host::Device::keyboard, name, false});
    }
    void drag(Point from, Point to) {
        editor->handle(host::Click{host::MouseButton::left, from, true});
        editor->handle(host::PointerMoved{{(from.x + to.x) / 2, from.y}});
        editor->handle(host::PointerMoved{to});
        editor->handle(host::Click{host::MouseButton::left, to, false});
    }
    [[nodiscard]] std::int64_t count(MapTile tile) const {
        return std::ranges::count(editor->document.level()->tiles, tile);
    }
    bool comes(const Callback<bool>& condition) {
        return eventually([&] {
            editor->update();
            return condition();
        });
    }
    const Findings& findings(Findings::Stage stage) {
        REQUIRE(comes([&] { return editor->insight.findings().stage >= stage; }));
        return editor->insight.findings();
    }

    TempFolder folder;
    fs::path level = create_level(folder / "level", MapFormat::text, 1).map.parent_path();
    std::optional<host::Editor> editor;
};

} // namespace

TEST_CASE_METHOD(Bench, "each tool makes one step") {
    editor->bench.ink = ice;
    editor->bench.brush_size = 1;
    keys({"L"});
    drag({16, 16}, {48, 48});
    CHECK((count(ice) == 5 && editor->document.tile({4, 4}) == ice));
    keys({"S"});
    drag({16, 16}, {48, 48});
    keys({"M"});
    drag({20, 20}, {28, 20});
    CHECK((count(ice) == 5 && editor->document.tile({7, 2}) == ice));
    keys({"LeftControl", "C"});
    editor->handle(host::PointerMoved{{200, 16}});
    keys({"LeftControl", "V"});
    CHECK((count(ice) == 10 && editor->document.tile({29, 2}) == ice));
    keys({"R"});
    drag({400, 16}, {416, 24});
    CHECK(count(ice) == 16);
    keys({"I"});
    drag({0, 0}, {0, 0});
    keys({"F"});
    drag({400, 16}, {400, 16});
    CHECK((count(ice) == 10 && editor->document.tile({52, 3}) == stone));
    for (int step = 0; step < 6; ++step) keys({"LeftControl", "Z"});
    CHECK((count(ice) == 0 && !editor->document.is_modified()));
}

TEST_CASE_METHOD(Bench, "undo is the key that says Z") {
    editor->handle(host::DeviceLayout{.has_positions = true, .labels = {{"W", "Z"}, {"Z", "W"}}});
    drag({100, 20}, {100, 20});
    keys({"LeftControl", "W"});
    CHECK_FALSE(editor->document.is_modified());
}

TEST_CASE_METHOD(Bench, "things snap to ledges, and a guard takes his beat along") {
    keys({"T"});
    editor->bench.placing = editor->placeables.front();
    drag({100, 310}, {140, 315});
    const nlohmann::json& guard = editor->document.settings()["characters"][0];
    CHECK((guard["kind"] == "guard" && guard["x"] == 140 && guard["to"] == 140 && guard["y"] == 328));
    drag({240, 315}, {50, 320});
    CHECK((editor->document.level()->start.x == 41 && editor->document.level()->start.y == 302));
    keys({"Delete"});
    CHECK(editor->document.level()->start.x == 231);
}

TEST_CASE_METHOD(Bench, "the overlays follow the painting") {
    const Findings& first = findings(Findings::Stage::survey);
    CHECK((first.solution.verdict == SolveVerdict::solved && first.solution.dead_ends.empty()));
    CHECK((first.falls.size() == first.solution.jumps.size() && first.falls.back() >= 72));
    editor->handle(host::PointerMoved{{40, 320}});
    REQUIRE(comes([&] { return !editor->pictures.fan().empty(); }));
    CHECK(std::ranges::min(editor->pictures.fan().front().path, {}, &Vec2::y).y == Approx(315 - 153).margin(8));

    editor->bench.ink = MapTile{{255, 0, 0}};
    editor->bench.brush_size = 1;
    drag({440, 20}, {440, 20});
    editor->bench.ink = stone;
    drag({0, 230}, {479, 230});
    const Findings& second = findings(Findings::Stage::route);
    CHECK((second.solution.verdict == SolveVerdict::no_route && second.report.mistakes.size() == 1));
    drag({444, 20}, {444, 20});
    CHECK_THAT(editor->message, says({"the slope has no support"}));
}

TEST_CASE_METHOD(Bench, "a change on disk is taken up, or else never overwritten unasked") {
    write_file(level / "level.json", R"({"title": "Theirs"})");
    CHECK(comes([&] { return editor->document.level()->title == "Theirs"; }));
    drag({100, 20}, {100, 20});
    write_file(level / "level.json", R"({"title": "Newer"})");
    keys({"LeftControl", "S"});
    CHECK((editor->has_conflict && load_level(level).title == "Newer"));
    open();
    CHECK((editor->has_conflict && editor->document.tile({12, 2}) == stone));
    editor->save(true);
    CHECK(load_level(level).title == "Theirs");
}

TEST_CASE_METHOD(ShellFixture, "the Levels page lists a level's author, description and best time") {
    write_file(
        level / "level.json",
        R"({"title": "Dash", "author": "A maker", "description": "Run right.", "goal": {"screen": 1, "x": 400}})");
    start();
    hold("Right", 140);
    while (session->proving()) wait(1);
    session->flush();
    host::open_levels_page(*shell);
    CHECK_THAT(row().help, Catch::StartsWith("Dash, by A maker\nBest " +
                                             host::format_time(session->best_ticks().value()) + "\nRun right."));
}

TEST_CASE_METHOD(ShellFixture, "a level that is edited outside stays in view, with its own hero") {
    std::string hero = read_file(source_dir() / "examples/mods/frost_skin/assets/hero.txt");
    write_file(level / "hero.txt", hero);
    start();
    CHECK(!picture().hero());
    shell->handle(host::FocusChanged{false});
    CHECK(page() == "Paused");
    write_file(level / "level.json", R"({"title": "Edited"})");
    CHECK(eventually([&] {
        wait(1);
        return page() == "play";
    }));
    shell->handle(host::FocusChanged{false});
    CHECK((page() == "play" && shell->is_idle()));
}

} // namespace steeple::test::editor_test
