// A mod's whole life as its author meets it: the real program, CMake and compilers.
#include "support/one_of.hpp"
#include "support/paths.hpp"
#include "support/process.hpp"
#include "support/says.hpp"
#include "support/text_map.hpp"

namespace steeple::test::new_mod_test {
namespace fs = std::filesystem;
using Catch::Contains;
using Words = std::vector<std::string>;

namespace {

/// A working folder and a data folder.
class Author {
public:
    fs::path operator/(const fs::path& name) const { return home_ / name; }
    [[nodiscard]] fs::path data() const { return home_ / "données $x \"塔\""; }
    [[nodiscard]] fs::path mods_folder() const { return data() / "steeple" / "mods"; }

    [[nodiscard]] ProcessResult attempt(const Words& command) const {
        return run_program(command, {{{"XDG_DATA_HOME", data()}}, home_.path()});
    }
    /// The output of a command that must succeed without a message or a warning.
    std::string run(const Words& command) const {
        const ProcessResult result = attempt(command);
        CAPTURE(command, result.out, result.err);
        REQUIRE(result.status == 0);
        CHECK(result.err.empty());
        return result.out;
    }
    std::string steeple(Words arguments) const {
        arguments.insert(arguments.begin(), steeple_program());
        return run(arguments);
    }
    void build(const std::string& folder) const {
        run({CMAKE_PROGRAM, "-S", folder, "-B", folder + "/build", "-DCMAKE_BUILD_TYPE=None"});
        run({CMAKE_PROGRAM, "--build", folder + "/build"});
    }

private:
    TempFolder home_;
};

Words test_command(const std::string& folder) {
    return {CTEST_PROGRAM, "--test-dir", folder + "/build", "--output-on-failure", "--no-tests=error"};
}

std::string tutorial_listing(const std::string& language) {
    const std::string page = read_file(source_dir() / "docs" / "modding-tutorial.md");
    const std::string fence = "```" + language + "\n";
    REQUIRE(page.find(fence) == page.rfind(fence));
    const std::string rest = page.substr(page.find(fence)).substr(fence.size());
    return rest.substr(0, rest.find("```"));
}

} // namespace

TEST_CASE("the commands that new-mod prints build a mod that is in the game and passes its test") {
    const Words language = ONE_OF(Words{}, Words{"--c"});
    const Author author;
    const std::string folder = "мой/Bob's Mod";
    Words arguments{"new-mod", folder};
    arguments.insert(arguments.end(), language.begin(), language.end());
    const std::string advice = author.steeple(arguments);
    CHECK(fs::exists(author / folder / (language.empty() ? "mod.cpp" : "mod.c")));

    const std::string build = advice.substr(advice.find("cmake -S"));
    author.run({"sh", "-c", build.substr(0, build.find('\n'))});
    CHECK_THAT(author.steeple({"steps"}), Contains("bob_s_mod.hover"));
    author.run(test_command(folder));

    write_file(author / folder / "test" / "jump.tas", "10");
    const ProcessResult failing = author.attempt(test_command(folder));
    CHECK(failing.status != 0);
    CHECK_THAT(failing.out, Contains("still in the air"));
}

TEST_CASE("a build leaves alone what is in its link's place, unless that is a dead link") {
    const Author author;
    author.steeple({"new-mod", "test", "--c"});
    const fs::path mine = write_file(author.mods_folder() / "test" / "notes.txt", "mine");
    author.run({CMAKE_PROGRAM, "-S", "test", "-B", "test/build"});
    CHECK_THAT(author.attempt({CMAKE_PROGRAM, "--build", "test/build"}).err, Contains("not in the game"));
    CHECK(read_file(mine) == "mine");

    fs::remove_all(mine.parent_path());
    fs::create_directory_symlink(author / "gone", mine.parent_path());
    author.build("test");
    author.build("test");
    CHECK_THAT(author.steeple({"steps"}), Contains("test.hover"));
}

TEST_CASE("a project inside the mods folder is one mod, with or without its zip") {
    const Author author;
    const std::string name = ONE_OF("rope", "My Rope");
    const fs::path folder = author / "data" / "mods" / name;
    author.steeple({"new-mod", folder, "--c", "--id", "rope", "--data", "data"});
    author.build(folder);
    author.run({CMAKE_PROGRAM, "--build", folder / "build", "--target", "zip"});
    CHECK_THAT(author.steeple({"mods", "--data", "data"}), Contains("rope 0.1.0") && !Contains("superseded"));
}

TEST_CASE("new-mod overwrites nothing") {
    const Author author;
    const fs::path mine = write_file(author / "full" / "mod.cpp", "mine");
    for (const char* folder : {"full", "full/", "full/mod.cpp", "full/new/.."}) {
        const ProcessResult result = author.attempt({steeple_program(), "new-mod", folder});
        CHECK(result.status == 2);
        CHECK_THAT(result.err, says({folder, "already exists"}));
    }
    CHECK_THAT(author.attempt({steeple_program(), "new-mod", "full/mod.cpp/a"}).err, says({"cannot be written"}));
    CHECK_THAT(author.attempt({steeple_program(), "new-mod", "full/a", "--id", "A\""}).err, says({"lower-case"}));
    CHECK(read_file(mine) == "mine");
    CHECK(std::distance(fs::directory_iterator{author / "full"}, {}) == 1);
}

TEST_CASE("any folder gives a valid id") {
    const Author author;
    fs::create_directory(author / "empty");
    for (const auto& [folder, id] : std::map<std::string, std::string>{
             {"empty/.", "empty"}, {"3D wall-run!/", "3d_wall-run"}, {"塔", "my_mod"}, {"steeple", "my_mod"}})
        CHECK_THAT(author.steeple({"new-mod", folder}), Contains("'" + id + "'"));
    CHECK_THAT(author.steeple({"new-mod", "other", "--id", "org.rope"}), Contains("'org.rope'"));
    CHECK_THAT(author.attempt({steeple_program(), "new-mod", "conveyor"}).err, says({"sample", "--id"}));
}

TEST_CASE("the tutorial ends in a zip that another player can use") {
    const Author author;
    author.steeple({"new-mod", "stomp"});
    write_file(author / "stomp/mod.cpp", tutorial_listing("cpp"));
    write_file(author / "stomp/test/stomp.tas", tutorial_listing("text"));
    write_file(author / "stomp/test/test.cmake", tutorial_listing("cmake"));
    write_file(author / "stomp/assets/удар.wav", "thud");
    author.build("stomp");
    author.run(test_command("stomp"));
    const Words play{"run", author / "stomp/test", "--inputs", author / "stomp/test/stomp.tas"};
    CHECK_THAT(author.steeple({"run", "stomp/test", "--inputs", "stomp/test/stomp.tas", "--explain", "46"}),
               Contains("holding down") && Contains("stomp.drop"));
    author.run({CMAKE_PROGRAM, "--build", "stomp/build", "--target", "zip"});

    const Author player;
    CHECK(player.steeple(play) != author.steeple(play));
    write_file(player.mods_folder() / "stomp.zip", read_file(author / "stomp/build/stomp.zip"));
    CHECK(player.steeple(play) == author.steeple(play));
    CHECK_THAT(player.steeple({"mods"}), Contains("stomp 1.0.0") && Contains("stomp.zip"));
    const fs::directory_iterator unpacked{player.data() / "steeple/cache/mods"};
    CHECK(read_file(unpacked->path() / "stomp/assets/удар.wav") == "thud");
}

TEST_CASE("a mod that clang has compiled plays as the bundled build does, and its exceptions are caught") {
    const Author author;
    const auto compile = [&](const fs::path& source, const std::string& folder) {
        fs::create_directory(author / folder);
        author.run({"clang++", "-std=c++20", "-shared", "-fPIC", "-Wall", "-Wextra", "-ffp-contract=off",
                    "-fvisibility=hidden", "-I", source_dir() / "engine/include", source_dir() / source, "-o",
                    folder + "/mod.so"});
    };
    write_file(author / "level.txt", floor_map());
    write_file(author / "twice.tas", "10\n20,J\n15\n1,J,R\n20");
    const auto play = [&](const std::string& mods) {
        return author.attempt({steeple_program(), "run", "level.txt", "--inputs", "twice.tas", "--mods", mods});
    };

    compile("mods/double_jump/double_jump.cpp", "clang");
    write_file(author / "bundled/mod.so", read_file(binary_dir() / "mods/double_jump.so"));
    fs::create_directory(author / "none");
    CHECK(play("clang").err == "");
    CHECK(play("clang").out == play("bundled").out);
    CHECK(play("clang").out != play("none").out);

    compile("tests/support/libraries/throws_in_play.cpp", "thrower");
    CHECK_THAT(play("thrower").err, Contains("the rope broke"));
}

TEST_CASE("a mod's project gives Microsoft's compiler only its own kind of flags") {
    const Author author;
    author.steeple({"new-mod", "mine"});
    // That compiler is not here. CMake is told that it is, and the command that it would get is read.
    write_file(author / "msvc.cmake", R"(set(CMAKE_SYSTEM_NAME Windows)
        set(CMAKE_RC_COMPILER true)
        set(CMAKE_CXX_COMPILER true)
        set(CMAKE_CXX_COMPILER_ID MSVC)
        set(CMAKE_CXX_COMPILER_ID_RUN ON)
        set(CMAKE_CXX_COMPILER_FORCED ON)
        set(CMAKE_CXX_COMPILER_VERSION 19.40)
        set(MSVC_CXX_ARCHITECTURE_ID x64))");
    author.run({CMAKE_PROGRAM, "-S", "mine", "-B", "mine/build", "-G", "Ninja", "--toolchain", author / "msvc.cmake",
                "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"});
    const std::string commands = read_file(author / "mine/build/compile_commands.json");
    for (const char* flag : {"/W4", "/fp:strict", "/utf-8", "std:c++20"}) CHECK_THAT(commands, Contains(flag));
    CHECK_THAT(commands, !Contains(" -W") && !Contains(" -f"));
}

} // namespace steeple::test::new_mod_test
