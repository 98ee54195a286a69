// Mods as a player meets them: through the real program.
#include "support/mod_folder.hpp"
#include "support/paths.hpp"
#include "support/process.hpp"
#include "support/says.hpp"
#include "support/text_map.hpp"

#include <nlohmann/json.hpp>

namespace steeple::test::dropped_mod_test {
namespace fs = std::filesystem;
using nlohmann::json;

namespace {

/// A level, a long fall to play in it, and a data folder.
class Player {
public:
    explicit Player(std::size_t screens = 1) {
        write_file(home_ / "level" / "level.txt", floor_map('#', screens));
        write_file(home_ / "fall.tas", "@10000,0\n80");
    }

    [[nodiscard]] fs::path mods_folder() const { return home_ / "data" / "steeple" / "mods"; }
    [[nodiscard]] const fs::path& home() const { return home_.path(); }

    ProcessResult run(const std::vector<std::string>& arguments) const {
        return run_steeple(arguments, {{{"XDG_DATA_HOME", home_ / "data"}}, home_.path()});
    }
    [[nodiscard]] json ask(std::vector<std::string> arguments) const {
        arguments.emplace_back("--json");
        const ProcessResult result = run(arguments);
        CAPTURE(result.err);
        REQUIRE(result.status == 0);
        return json::parse(result.out);
    }
    /// `out` is the trace.
    [[nodiscard]] ProcessResult fall(std::vector<std::string> options = {}) const {
        options.insert(options.begin(), {"run", "level", "--inputs", "fall.tas", "--trace", "fall.csv"});
        ProcessResult result = run(options);
        CAPTURE(result.err);
        REQUIRE(result.status == 0);
        result.out = read_file(home_ / "fall.csv");
        return result;
    }

private:
    TempFolder home_;
};

/// The index of the first row with this value, or the count of rows.
std::size_t index_of(const json& rows, const std::string& key, const std::string& value) {
    return std::find_if(rows.begin(), rows.end(), [&](const json& row) { return row.at(key) == value; }) - rows.begin();
}

json mod_row(const json& rows, const std::string& id) { return rows.at(index_of(rows, "id", id)); }

/// The first listing in a language in docs/mods.md.
std::string listing(const std::string& language) {
    const std::string page = read_file(source_dir() / "docs" / "mods.md");
    const std::size_t start = page.find('\n', page.find("```" + language + "\n")) + 1;
    return page.substr(start, page.find("```", start) - start);
}

void check_dropped(const fs::path& library, const std::string& step, const std::string& owner) {
    const Player player;
    const std::string before = player.fall().out;
    write_file(player.home() / "mods" / library.filename(), read_file(library));
    write_file(player.home() / "level" / library.filename(), read_file(library));
    CHECK(player.fall().out == before); // neither the current directory nor a level is searched

    write_file(player.mods_folder() / library.filename(), read_file(library));
    const json steps = player.ask({"steps"});
    const std::size_t place = index_of(steps, "name", step);
    CHECK(steps.at(place).at("owner") == owner);
    CHECK(steps.at(place - 1).at("name") == "apply_gravity");
    CHECK(player.fall().out != before);
    CHECK(player.fall({"--no-mods"}).out == before);
    player.run({"mods", "disable", owner});
    CHECK(player.fall().out == before);
}

/// The message, having checked that the run went as if the folder's mods were not there.
std::string complaint_about(const TestMods& folder, std::size_t screens = 1) {
    const Player player{screens};
    const ProcessResult result = player.fall({"--mods", folder.path()});
    CHECK(result.out == player.fall({"--no-mods"}).out);
    return result.err;
}

} // namespace

TEST_CASE("the manual's C++ mod, built outside the tree and dropped in, shows by its anchor and changes the trace") {
    const TempFolder project;
    write_file(project / "glide.cpp", listing("cpp"));
    write_file(project / "CMakeLists.txt", listing("cmake"));
    const auto cmake = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), CMAKE_PROGRAM);
        const ProcessResult result = run_program(arguments, {.folder = project.path()});
        CAPTURE(result.out, result.err);
        REQUIRE(result.status == 0);
    };
    cmake({"-S", ".", "-B", "build", "-G", CMAKE_GENERATOR, "-DCMAKE_CXX_COMPILER=" CXX_COMPILER,
           "-DSTEEPLE=" + source_dir().string()});
    cmake({"--build", "build"});
    check_dropped(project / "build" / "glide.so", "glide.slow_fall", "glide");
}

TEST_CASE("so does the manual's C mod") {
    const TempFolder project;
    check_dropped(compile_library(write_file(project / "feather.c", listing("c")), project / "feather.so"),
                  "feather.cap", "feather");
}

TEST_CASE("the double jump is off until it is enabled, and that is remembered") {
    const Player player;
    const auto has_step = [&](const std::vector<std::string>& command) {
        const json steps = player.ask(command);
        return index_of(steps, "name", "double_jump.jump") < steps.size();
    };
    const json mods = player.ask({"mods"});
    CHECK(mod_row(mods, "conveyor").at("loaded") == true);
    CHECK(mod_row(mods, "double_jump").at("loaded") == false);
    CHECK_THAT(mod_row(mods, "double_jump").at("reason"), says({"steeple mods enable double_jump"}));
    CHECK_FALSE(has_step({"steps"}));

    CHECK(player.ask({"mods", "enable", "double_jump"}).at(0).at("loaded") == true);
    CHECK(has_step({"steps"}));
    CHECK_FALSE(has_step({"steps", "--data", "other"}));
    CHECK(player.run({"mods", "enable", "double_jump", "--data", "other"}).status == 0);
    CHECK(player.run({"mods", "disable", "double_jump"}).status == 0);
    CHECK_FALSE(has_step({"steps"}));
    CHECK(has_step({"steps", "--data", "other"}));

    const ProcessResult unknown = player.run({"mods", "enable", "doublejump"});
    CHECK(unknown.status == 2);
    CHECK_THAT(unknown.err, says({"'doublejump'", "double_jump"}));
}

TEST_CASE("a damaged record of choices does not stop a run") {
    const Player player;
    write_file(player.mods_folder().parent_path() / "mods.json", "{");
    CHECK_THAT(player.fall().err, says({"mods.json", "line 1"}));
    const ProcessResult enabling = player.run({"mods", "enable", "double_jump"});
    CHECK(enabling.status == 2);
    CHECK_THAT(enabling.err, says({"mods.json", "line 1"}));
}

TEST_CASE("a bad mod gives one message and never stops a run") {
    const TestMods folder;
    SECTION("a cut-off library") {
        write_file(folder / "short.so", test_library("probe").substr(0, 5000));
        CHECK_THAT(complaint_about(folder), says({"short.so", "cut off", "again"}));
    }
    SECTION("an entry function that throws") {
        write_file(folder / "entry.so", test_library("throws_in_entry"));
        CHECK_THAT(complaint_about(folder), says({"entry.so", "no licence file"}));
    }
    SECTION("an unknown anchor") {
        folder.add_probe("lost.so", "lost", {"-DPUSH=1", R"(-DANCHOR="aply_gravity")"});
        CHECK_THAT(complaint_about(folder), says({"'lost'", "'aply_gravity'", "Did you mean 'apply_gravity'?"}));
    }
    SECTION("a step anchored to itself") {
        folder.add_probe("vain.so", "vain", {"-DPUSH=1", R"(-DANCHOR="vain.step")"});
        CHECK_THAT(complaint_about(folder), says({"'vain'", "vain.step", "cycle"}));
    }
    SECTION("a setup that throws") {
        write_file(folder / "thrower.so", test_library("throws_in_play"));
        CHECK_THAT(complaint_about(folder, 2), says({"'thrower'", "the rope is too short"}));
    }
    SECTION("a step that throws") {
        write_file(folder / "thrower.so", test_library("throws_in_play"));
        CHECK_THAT(complaint_about(folder), says({"'thrower'", "thrower.step", "tick 5", "the rope broke"}));
    }
    SECTION("a step that writes NaN") {
        folder.add_probe("nan.so", "nan", {"-DPUSH=(world->time->ticks == 9 ? NAN : 0)"});
        CHECK_THAT(complaint_about(folder), says({"'nan'", "nan.step", "tick 10"}));
    }
}

TEST_CASE("steeple mods gives the reasons that show only in a world, and the other mods run") {
    const TestMods folder;
    folder.add_probe("hen.so", "hen", {R"(-DANCHOR="egg.step")"});
    folder.add_probe("egg.so", "egg", {R"(-DANCHOR="hen.step")"});
    folder.add_probe("lost.so", "lost", {R"(-DANCHOR="nowhere")"});
    folder.add_probe("follower.so", "follower", {R"(-DNEEDS="lost")"});
    folder.add_probe("good.so", "good");
    const Player player;
    const json mods = player.ask({"mods", "--mods", folder.path()});
    CHECK(mods.size() == 5);
    for (const json& mod : mods) CHECK(mod.at("loaded") == (mod.at("id") == "good"));
    CHECK_THAT(mod_row(mods, "lost").at("reason"), says({"'nowhere'"}));
    CHECK_THAT(mod_row(mods, "follower").at("reason"), says({"'lost'"}));
    for (const char* id : {"hen", "egg"}) CHECK_THAT(mod_row(mods, id).at("reason"), says({"hen.step", "egg.step"}));
    CHECK(player.ask({"steps", "--mods", folder.path()}).size() == 19);
    CHECK(player.run({"mods", "enable", "lost", "--mods", folder.path()}).status == 1);
}

} // namespace steeple::test::dropped_mod_test
