// `steeple solve` as its users run it, with the sample mods as real libraries.
#include "support/one_of.hpp"
#include "support/paths.hpp"
#include "support/process.hpp"
#include "support/says.hpp"
#include "support/solver_rooms.hpp"
#include "support/towers.hpp"

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>
#include <stb_image.h>

namespace steeple::test::solve_command_test {
using Catch::Contains;
using nlohmann::json;
namespace fs = std::filesystem;

namespace {

constexpr Colour lever{255, 64, 192}, red{208, 56, 56}, blue{56, 96, 224}, tick{56, 192, 96}, tock{224, 176, 48};

/// A level on disk, and a folder of mods.
struct Bench {
    explicit Bench(const Room& room) {
        write_level(room.level, folder / "level");
        fs::create_directory(folder / "mods");
    }
    void add_mod(const fs::path& library) const { fs::copy_file(library, folder / "mods" / library.filename()); }
    void add_sample(const std::string& id) const { add_mod(binary_dir() / "mods" / (id + ".so")); }

    [[nodiscard]] ProcessResult steeple(const std::string& command, std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {command, "level", "--mods", "mods"});
        return run_steeple(arguments, {.folder = folder.path()});
    }

    void require_no_route() const {
        const ProcessResult result = steeple("solve", {"--out", "route.tas", "--resolution", "4", "--json"});
        CAPTURE(result.err);
        REQUIRE(result.status == 1);
        CHECK(json::parse(result.out)["result"] == "no_route");
        CHECK(json::parse(result.out)["solved"] == false);
        CHECK_FALSE(fs::exists(folder / "route.tas"));
    }

    /// Gives the route's text, once `steeple run` has won with it.
    std::string require_win() const {
        const ProcessResult result = steeple("solve", {"--out", "route.tas", "--json"});
        CAPTURE(result.err, result.out);
        REQUIRE(result.status == 0);
        const json replay = json::parse(steeple("run", {"--inputs", "route.tas", "--json"}).out);
        CHECK(replay["won"] == true);
        CHECK(replay["ticks"] == json::parse(result.out)["ticks"]);
        return read_file(folder / "route.tas");
    }

    TempFolder folder;
};

std::string solved_only_with(const std::string& mod, const Room& room) {
    const Bench bench{room};
    bench.require_no_route();
    bench.add_sample(mod);
    return bench.require_win();
}

Room with_pit() {
    Room room = cell(240);
    room.fill({0, 136, 64, 192}, paint::solid).fill({160, 136, 80, 192}, paint::solid).level.start = {8, 110};
    return with_goal_on(room, {208, 96, 32, 8});
}

} // namespace

TEST_CASE("a level that needs the double jump") { solved_only_with("double_jump", out_of_reach()); }

TEST_CASE("a level that needs a dash") {
    // Jumps go straight up, and the far bank is too far for a walk off the edge.
    Room room = chasm(56);
    room.fill({0, 0, screen_width, 296}, paint::solid).fill({104, 328, 48, 8}, {});
    room.level.goals = {{0, {112, 304, 40, 32}}};
    room.level.tunables["jump.sideways"] = 0;
    CHECK_THAT(solved_only_with("dash", room), Contains("+dash"));
}

TEST_CASE("a level that needs gravity turned over") {
    Room room = cell(160);
    room.fill({0, 0, 160, 16}, paint::solid).level.goals = {{0, {100, 16, 60, 32}}};
    CHECK_THAT(solved_only_with("upside_down", room), Contains(",U"));
}

TEST_CASE("a level that needs a lever, thrown and then thrown back") {
    Room room = cell(240);
    room.tile(8, 312, lever).fill({120, 232, 48, 8}, blue).fill({0, 136, 56, 8}, paint::solid);
    room.tile(8, 120, lever).fill({104, 136, 48, 8}, red).level.start = {200, 302};
    solved_only_with("switch_blocks", with_goal_on(room, {216, 40, 24, 8}));
}

TEST_CASE("a level that needs blocks on a timer") {
    Room room = cell(200);
    room.fill({0, 224, 64, 8}, tock).fill({136, 136, 64, 8}, tick);
    solved_only_with("switch_blocks", with_goal_on(room, {0, 48, 48, 8}));
}

TEST_CASE("a level that needs a moving platform") {
    // It starts on the far side. The slower takes longer to come than the wind takes to repeat.
    const std::string ticks = ONE_OF("200", "1200");
    Room room = chasm(384);
    room.fill({0, 0, screen_width, 264}, paint::solid);
    room.level.mod_data["moving_platforms"] =
        R"({"platforms": [{"from": [376, 328], "to": [56, 328], "width": 48, "ticks": )" + ticks + "}]}";
    solved_only_with("moving_platforms", room);
}

TEST_CASE("the report gives each jump's window, and dead ends") {
    const Bench bench{with_pit()};
    const json report = json::parse(bench.steeple("solve", {"--dead-ends", "--json"}).out);
    REQUIRE(report["route"].size() == report["jumps"]);
    int tightest = 99;
    for (const json& jump : report["route"]) tightest = std::min<int>(tightest, jump["window"]);
    CHECK(report["tightest_window"] == tightest);
    CHECK(report["dead_ends"] == json::parse(R"([{"screen": 1, "x": 112, "y": 328,
        "ledges": [{"screen": 1, "left": 64, "right": 160, "y": 328}]}])"));

    const ProcessResult text = bench.steeple("solve", {"--dead-ends"});
    CHECK(text.status == 0);
    CHECK_THAT(text.out, Contains("The tightest window is " + std::to_string(tightest)));
    CHECK_THAT(text.out, Contains("Dead end on screen 1: x 64 to 160 at y 328"));
}

TEST_CASE("the map shows the route, the ledges and the dead ends") {
    const Bench bench{with_pit()};
    REQUIRE(bench.steeple("solve", {"--map", "new folder/map.png"}).status == 0);
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels{
        stbi_load((bench.folder / "new folder/map.png").c_str(), &width, &height, nullptr, 3), stbi_image_free};
    REQUIRE(pixels != nullptr);
    const auto colour_at = [&](int x, int y) {
        const stbi_uc* pixel = pixels.get() + 3 * ((height - 8 - screen_height + y) * width + 8 + x);
        return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
    };
    CHECK(colour_at(30, 136) == 0x5CE08A);
    CHECK(colour_at(100, 328) == 0xFF3C6E);
    bool has_jump_over_pit = false;
    for (int x = 64; x < 160; ++x)
        for (int y = 0; y < 136; ++y) has_jump_over_pit |= colour_at(x, y) == 0xFF8A3C;
    CHECK(has_jump_over_pit);
}

TEST_CASE("running out of time says so, and keeps an earlier route") {
    const Bench bench{out_of_reach()};
    write_file(bench.folder / "route.tas", "35,J\n");
    const ProcessResult result = bench.steeple("solve", {"--out", "route.tas", "--seconds", "0.000001", "--dead-ends"});
    CHECK(result.status == 1);
    CHECK_THAT(result.out, Contains("Ran out of time") && Contains("highest point") && Contains("are unknown"));
    CHECK(read_file(bench.folder / "route.tas") == "35,J\n");
}

TEST_CASE("a mod that crashes during the search is named") {
    const Bench bench{out_of_reach()};
    bench.add_mod(library_path("crashes_in_air"));
    const ProcessResult result = bench.steeple("solve", {"--threads", "3"});
    CHECK(result.status == 2);
    CHECK_THAT(result.err, Contains("mod 'crashes_in_air'") && Contains("abort"));
}

TEST_CASE("bad options are refused before the search") {
    const Bench bench{out_of_reach()};
    const auto [arguments, message] = ONE_FROM(Table<std::vector<std::string>, std::string>{
        {{"--seconds", "soon"}, "--seconds 'soon'"},
        {{"--seconds", "0"}, "above 0"},
        {{"--min-window", "0"}, "--min-window 0"},
        {{"--threads", "100000"}, "1 to 256"},
        {{"--to-screen", "2"}, "1 to 1"},
        {{"--from", "12"}, "X,Y"},
        {{"--from", "300,100"}, "inside a wall"},
        {{"--from", "8,8", "--from-screen", "1"}, "contradict"},
        {{"--out", "level/level.txt"}, "overwrite"},
        {{"--map", "level/level.json"}, "overwrite"},
        {{"--out", "level"}, "no file can be written"},
        {{"--out", "level/level.txt/route.tas"}, "no file can be written"},
        {{"--out", "a", "--map", "./a"}, "same file"},
    });
    const ProcessResult result = bench.steeple("solve", arguments);
    CHECK(result.status == 2);
    CHECK_THAT(result.err, says({message}));
    CHECK(result.out.empty());
}

} // namespace steeple::test::solve_command_test
