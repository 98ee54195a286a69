// An installed tree, moved somewhere else. scripts/check-packages covers the slower ways: FetchContent and the .deb.
#include "support/manual.hpp"
#include "support/paths.hpp"
#include "support/process.hpp"

#include <catch2/catch.hpp>

namespace steeple::test::package_test {
namespace fs = std::filesystem;
using Catch::Contains;
namespace {

class Installed {
public:
    Installed() {
        run({CMAKE_PROGRAM, "--install", binary_dir(), "--prefix", folder / "first"});
        fs::rename(folder / "first", prefix);
    }

    [[nodiscard]] ProcessResult attempt(const std::vector<std::string>& command) const {
        return run_program(command, {{{"XDG_DATA_HOME", folder / "data"}}, folder.path()});
    }
    std::string run(const std::vector<std::string>& command) const {
        const ProcessResult result = attempt(command);
        CAPTURE(command, result.out, result.err);
        REQUIRE(result.status == 0);
        return result.out;
    }
    void build(const fs::path& project) const {
        run({CMAKE_PROGRAM, "-S", project, "-B", folder / "build", "-G", CMAKE_GENERATOR,
             "-DCMAKE_CXX_COMPILER=" CXX_COMPILER, "-DCMAKE_CXX_FLAGS=" CXX_FLAGS,
             "-DCMAKE_PREFIX_PATH=" + prefix.string() + ";" PREFIX_PATH});
        run({CMAKE_PROGRAM, "--build", folder / "build"});
    }

    TempFolder folder;
    fs::path prefix = folder / "moved";
    fs::path home = prefix / "share" / "steeple";
    fs::path manual = prefix / "share" / "doc" / "steeple";
    std::string game = prefix / "bin" / "steeple";
};

} // namespace

TEST_CASE_METHOD(Installed, "the installed game plays with its own assets and mods") {
    const std::vector<std::string> climb{game,           "run",  "--inputs", home / "assets/levels/tower/route.tas",
                                         "--screenshot", "a.png"};
    CHECK_THAT(run(climb), Catch::StartsWith("Won"));
    CHECK_THAT(run({game, "mods", "--json"}), Contains("moved/lib/steeple/mods/conveyor.so"));
    fs::remove(home / "assets" / "hero.txt");
    CHECK_THAT(attempt(climb).err, Contains("moved/share/steeple/assets/hero.txt"));
}

TEST_CASE_METHOD(Installed, "the installed manual is whole, and has no dead link") {
    CHECK(manual_pages(manual).size() == manual_pages(source_dir()).size());
    CHECK(dead_links(manual) == std::vector<std::string>{});
}

TEST_CASE_METHOD(Installed, "the installed game starts a mod that builds against the installed tree") {
    run({game, "new-mod", "mine", "--c"});
    CHECK_THAT(read_file(folder / "mine" / "local.cmake"), !Contains('"' + source_dir().string() + '"'));
    run({CMAKE_PROGRAM, "-S", "mine", "-B", "mine/build"});
    run({CMAKE_PROGRAM, "--build", "mine/build"});
    CHECK_THAT(run({game, "steps"}), Contains("mine.hover"));
    run({CTEST_PROGRAM, "--test-dir", "mine/build", "--output-on-failure", "--no-tests=error"});
}

TEST_CASE_METHOD(Installed, "a game of one's own finds the package, and the package's assets") {
    const fs::path project = manual / "examples" / "pogo";
    build(project);
    CHECK(run({folder / "build" / "pogo", project / "route.tas"}) == "won\n");
    fs::remove(home / "assets" / "hero.txt");
    const ProcessResult window = attempt({"xvfb-run", "-a", folder / "build" / "pogo"});
    CHECK_THAT(window.out + window.err, Contains("moved/share/steeple/assets/hero.txt"));
}

TEST_CASE_METHOD(Installed, "a mod needs only the package's headers, and an unknown component is named") {
    const std::string opening = "cmake_minimum_required(VERSION 3.22)\nproject(belts C CXX)\nfind_package(steeple 0.1 ";
    fs::create_directory(folder / "belts");
    fs::copy(manual / "mods" / "conveyor" / "conveyor.c", folder / "belts");
    write_file(folder / "belts" / "CMakeLists.txt", opening + R"(REQUIRED COMPONENTS mod)
        if(TARGET steeple::engine)
            message(FATAL_ERROR "the engine was not asked for")
        endif()
        steeple_add_mod(belts conveyor.c))");
    build(folder / "belts");
    CHECK(fs::exists(folder / "build" / "belts.so"));

    write_file(folder / "belts" / "CMakeLists.txt", opening + "REQUIRED COMPONENTS physics)");
    CHECK_THAT(attempt({CMAKE_PROGRAM, "build"}).err, Contains("no component 'physics'"));
}

TEST_CASE_METHOD(Installed, "new-game writes a project that builds, passes its test, and plays from its zip") {
    run({game, "new-game", "Moon Run"});
    run({CMAKE_PROGRAM, "-S", "Moon Run", "-B", "build", "-DCMAKE_BUILD_TYPE=None",
         "-DCMAKE_CXX_COMPILER=" CXX_COMPILER, "-DCMAKE_CXX_FLAGS=" CXX_FLAGS, "-DCMAKE_PREFIX_PATH=" PREFIX_PATH});
    run({CMAKE_PROGRAM, "--build", "build", "--target", "zip"});
    run({CTEST_PROGRAM, "--test-dir", "build", "--output-on-failure", "--no-tests=error"});
    run({CMAKE_PROGRAM, "-E", "tar", "xf", "build/moon_run.zip"});
    for (const fs::path& gone : {prefix, folder / "build", folder / "Moon Run" / "assets"}) fs::remove_all(gone);
    CHECK_THAT(
        run({folder / "moon_run" / "moon_run", "run", "--inputs", "Moon Run/test/first.tas", "--screenshot", "a.png"}),
        Catch::StartsWith("Won"));
}

} // namespace steeple::test::package_test
