// scripts/play and scripts/test, with the real CMake on a tiny project. The package tools are stand-ins that only log.
#include "support/paths.hpp"
#include "support/process.hpp"

#include <catch2/catch.hpp>

namespace steeple::test::scripts_test {
namespace fs = std::filesystem;
using Catch::Contains;

namespace {

class Checkout {
public:
    Checkout() {
        fs::create_directories(root());
        fs::copy(source_dir() / "scripts", root() / "scripts", fs::copy_options::recursive);
        write_file(root() / "CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.22)
            project(stand_in NONE)
            option(STEEPLE_BUILD_GAME "" ON)
            option(STEEPLE_BUILD_TESTS "" ON)
            add_custom_target(steeple ALL COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_SOURCE_DIR}/game bin/steeple VERBATIM)
            if(STEEPLE_BUILD_TESTS)
                enable_testing()
                add_test(NAME only COMMAND ${CMAKE_COMMAND} -E ${OUTCOME})
            endif())");
        write_script(root() / "game", R"(printf '[%s]' "$@")");
        write_script(tool("dpkg-query"), R"(case "$3" in "$MISSING") exit 1;; *) printf 'ii ';; esac)");
        write_script(tool("apt-get"), R"(echo "apt-get $*" >>"$LOG")");
        write_script(tool("sudo"), R"(echo sudo >>"$LOG"; exec "$@")");
        write_script(tool("id"), R"(echo "$USER_ID")");
    }

    [[nodiscard]] fs::path root() const { return folder_ / "checkout"; }
    [[nodiscard]] std::string log() const { return read_file(folder_ / "log"); }

    ProcessResult run(const std::vector<std::string>& command, const std::string& missing = "",
                      const std::string& user_id = "0") const {
        return run_program(command, {{{"PATH", tool("").string() + ":" + std::getenv("PATH")},
                                      {"LOG", write_file(folder_ / "log", "")},
                                      {"MISSING", missing},
                                      {"STEEPLE_BUILD_FOLDER", std::nullopt},
                                      {"USER_ID", user_id}}});
    }

private:
    [[nodiscard]] fs::path tool(const std::string& name) const { return folder_ / "tools" / name; }
    static void write_script(const fs::path& path, const std::string& line) {
        fs::permissions(write_file(path, "#!/bin/sh\n" + line + "\n"), fs::perms::owner_all);
    }

    TempFolder folder_;
};

} // namespace

TEST_CASE("the scripts install only what is missing, say so, and use sudo only when not root") {
    const Checkout checkout;
    const std::string play = checkout.root() / "scripts" / "play";
    CHECK(checkout.run({play, "my level", "--no-mods"}, "catch2").out == "[my level][--no-mods]");
    CHECK(checkout.log() == "");

    CHECK_THAT(checkout.run({play}, "libsfml-dev").err, Contains("installing with apt: libsfml-dev\n"));
    CHECK_THAT(checkout.log(), Contains("--no-install-recommends libsfml-dev\n") && !Contains("sudo"));

    CHECK(checkout.run({checkout.root() / "scripts" / "test", "-DOUTCOME=true"}, "catch2", "1000").status == 0);
    CHECK_THAT(checkout.log(), Catch::StartsWith("sudo") && Contains("--no-install-recommends catch2\n"));
}

TEST_CASE("the scripts use a build folder that plain CMake made, and one that has been moved") {
    const Checkout checkout;
    const fs::path root = checkout.root();
    REQUIRE(
        checkout.run({"cmake", "-S", root, "-B", root / "build", "-G", "Unix Makefiles", "-DOUTCOME=true"}).status ==
        0);
    CHECK(checkout.run({root / "scripts" / "play", "a"}).out == "[a]");
    CHECK(checkout.run({root / "scripts" / "test"}).status == 0);
    CHECK(checkout.run({root / "scripts" / "test", "-DOUTCOME=false"}).status != 0);
    CHECK(fs::exists(root / "build" / "Makefile"));

    const fs::path moved = root.parent_path() / "moved";
    fs::rename(root, moved);
    CHECK(checkout.run({moved / "scripts" / "play", "b"}).out == "[b]");
}

} // namespace steeple::test::scripts_test
