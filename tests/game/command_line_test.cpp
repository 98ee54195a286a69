#include "support/one_of.hpp"
#include "support/paths.hpp"
#include "support/process.hpp"
#include "support/says.hpp"
#include "support/text_map.hpp"
#include "support/traces.hpp"

#include <nlohmann/json.hpp>

namespace steeple::test::command_line_test {
using nlohmann::json;
using Arguments = std::vector<std::string>;

namespace {

/// A working directory with a level "flat" and an input file "walk.tas".
struct Workplace : TempFolder {
    Workplace() {
        write_file(path() / "flat" / "level.txt", floor_map());
        write_file(path() / "walk.tas", "101,R");
    }

    ProcessResult run(const Arguments& arguments) const { return run_steeple(arguments, {.folder = path()}); }

    [[nodiscard]] json walk(Arguments options = {}) const {
        options.insert(options.begin(), {"run", "--no-mods", "--json"});
        options.insert(options.end(), {"flat", "--inputs", "walk.tas"});
        const ProcessResult result = run(options);
        CHECK(result.err == "");
        REQUIRE(result.status == 0);
        return json::parse(result.out);
    }

    [[nodiscard]] std::string refusal(const Arguments& arguments) const {
        const ProcessResult result = run(arguments);
        CHECK(result.status == 2);
        CHECK(result.out == "");
        return result.err;
    }
    [[nodiscard]] std::string walk_refusal(Arguments options = {}) const {
        options.insert(options.begin(), {"run", "flat", "--inputs", "walk.tas", "--json"});
        return refusal(options);
    }
};

} // namespace

TEST_CASE("every conformance scene matches through steeple run --trace, with and without the default mods") {
    const auto scenes = conformance_scenes();
    REQUIRE(scenes.size() == 13);
    const Workplace here;
    // Naming the conveyor's folder keeps whatever has been dropped into the checkout out of the test.
    write_file(here / "mods" / "conveyor.so", read_file(binary_dir() / "mods" / "conveyor.so"));
    for (const auto& scene : scenes) {
        for (const std::string mods : {"--no-mods", "--mods=mods"}) {
            CAPTURE(scene, mods);
            const ProcessResult result =
                here.run({"run", scene, "--inputs", scene / "inputs.tas", "--trace", "t.csv", mods});
            CHECK(result.err == "");
            REQUIRE(result.status == 0);
            CHECK(trace_difference(read_file(here / "t.csv"), read_file(scene / "trace.csv")) == "");
        }
    }
}

TEST_CASE("traces are compared as float32 numbers, row for row") {
    CHECK(trace_difference("x,y\n0.1,-0\n", "x,y\n0.100000001,0\n") == "");
    CHECK(trace_difference("x,y\n0.100000009,0\n", "x,y\n0.100000001,0\n") != "");
    CHECK(trace_difference("x,y\n1,2\n", "x,y\n1,2\n3,4\n") != "");
    CHECK(trace_difference("x,y\n1,2\n3,4\n", "x,y\n1,2\n") != "");
}

TEST_CASE("run reports where the file ends, or stops at a win") {
    const Workplace here;
    const json ended = here.walk();
    CHECK(ended ==
          json{{"ticks", 101}, {"won", false}, {"x", 381}, {"y", 302}, {"screen", 1}, {"hash", ended.at("hash")}});
    CHECK(here.walk().at("hash") == ended.at("hash"));

    write_file(here / "flat" / "level.json", R"({"goal": {"screen": 1, "x": 300}})");
    const json won = here.walk();
    CHECK(won.at("won") == true);
    CHECK(won.at("ticks") == 41);
    CHECK(won.at("hash") != ended.at("hash"));
    CHECK_THAT(here.run({"--no-mods", "--inputs", "walk.tas", "run", "flat"}).out, says({"Won after 41 ticks"}));

    write_file(here / "walk.tas", "");
    CHECK(here.walk().at("ticks") == 0);
}

TEST_CASE("--set overrides the level's tunables") {
    const Workplace here;
    write_file(here / "walk.tas", "@10000,0\n3");
    const json classic = here.walk();
    write_file(here / "flat" / "level.json", R"({"tunables": {"gravity": 0}})");
    CHECK(here.walk().at("y") < classic.at("y"));
    CHECK(here.walk({"--set", "gravity=1", "--set", "slope.classic=False"}).at("y") > classic.at("y"));
    CHECK(here.walk({"--set", "slope.classic=true"}).at("hash") == here.walk().at("hash"));
    CHECK(here.walk({"--set", "slope.classic=false"}).at("hash") != here.walk().at("hash"));
}

TEST_CASE("--clock sets the wind's phase, and may be negative") {
    const Workplace here;
    write_file(here / "flat" / "level.txt", text_map({"w", std::string(60, '#'), "", "", ""}));
    write_file(here / "walk.tas", "35,J\n40");
    CHECK(here.walk({"--clock", "100"}).at("x") > 231);
    CHECK(here.walk({"--clock", "-300"}).at("x") < 231);
    CHECK(here.walk({"--clock=0100"}) == here.walk({"--clock", "100"}));
}

TEST_CASE("steps lists the stock steps in order") {
    const json steps = json::parse(run_steeple({"steps", "--no-mods", "--json"}).out);
    REQUIRE(steps.size() == 18);
    CHECK(steps.front().at("name") == "cache_collision_state");
    CHECK(steps.back().at("name") == "play_bump_sfx");
    for (const json& step : steps) CHECK(step.at("owner") == "steeple");
    CHECK_THAT(run_steeple({"steps", "--no-mods"}).out, Catch::Contains("15  apply_gravity"));
}

TEST_CASE("--help and --version answer on standard output") {
    CHECK_THAT(run_steeple({"--version"}).out, Catch::Matches("steeple [0-9]+\\.[0-9]+\\.[0-9]+\n"));
    const ProcessResult help = run_steeple({"--help"});
    CHECK(help.status == 0);
    for (const std::string command : {"run", "steps", "mods"}) {
        CHECK_THAT(help.out, Catch::Contains("\n  " + command + " "));
        CHECK_THAT(run_steeple({command, "--help"}).out, Catch::Contains("--no-mods"));
    }
}

TEST_CASE("with no command named, the arguments are play's") {
    const Workplace here;
    CHECK_THAT(here.refusal({"hill"}), says({"hill", "no such file"}));
    CHECK_THAT(here.refusal({"--data", "mods", "hill"}), says({"hill", "no such file"}));
    CHECK_THAT(here.refusal({"flat", "--json"}), says({"--json", "steeple play --help"}));
}

TEST_CASE("bad usage gives one message and status 2") {
    const Workplace here;
    CHECK_THAT(here.refusal({"run", "flat"}), says({"--inputs", "steeple run --help"}));
    CHECK_THAT(here.walk_refusal({"--fast"}), says({"--fast", "steeple run --help"}));
    CHECK_THAT(here.walk_refusal({"--clock", "1.5"}), says({"--clock", "'1.5'"}));
    CHECK_THAT(here.walk_refusal({"--clock", "99999999999999999999"}), says({"--clock"}));
    CHECK_THAT(here.walk_refusal({"--mods", "nowhere"}), says({"nowhere", "no such folder"}));
    CHECK_THAT(here.walk_refusal({"--mods", "flat", "--no-mods"}), says({"--mods and --no-mods"}));
    CHECK_THAT(here.walk_refusal({"--set", "gravty=1"}), says({"'gravty'", "Did you mean 'gravity'?"}));
    for (const std::string setting : {"gravity", "gravity=", "=1", "gravity=nan", "gravity=0,5", "gravity=1e99"})
        CHECK_THAT(here.walk_refusal({"--set", setting}), says({setting, "NAME=VALUE"}));
}

TEST_CASE("a missing or broken file gives one message and status 2") {
    const Workplace here;
    CHECK_THAT(here.refusal({"run", "hill", "--inputs", "walk.tas"}), says({"hill", "no such file"}));
    CHECK_THAT(here.refusal({"run", "flat", "--inputs", "jog.tas"}), says({"jog.tas", "No such file"}));
    CHECK_THAT(here.walk_refusal({"--trace", "nowhere/t.csv"}), says({"nowhere/t.csv", "cannot be written"}));
    CHECK_THAT(here.walk_refusal({"--trace", "/dev/full"}), says({"/dev/full", "No space"}));
    CHECK_THAT(here.walk_refusal({"--trace", "./walk.tas"}), says({"walk.tas", "overwrite"}));
    CHECK(read_file(here / "walk.tas") == "101,R");

    write_file(here / "flat" / "level.txt", "[legend]\n> = conveyor.right\n[map]\n" + floor_map('>'));
    CHECK_THAT(here.walk_refusal({"--no-mods"}), says({"level.txt", "'conveyor.right'", "steeple mods"}));
    write_file(here / "walk.tas", "5\n5,?");
    CHECK_THAT(here.walk_refusal(), says({"walk.tas: line 2", "'?'"}));
    write_file(here / "flat" / "level.json", "{,}");
    CHECK_THAT(here.walk_refusal(), says({"level.json: line 1, column 2"}));
    write_file(here / "flat" / "level.json", "{}"); // it is read first, since it says how wide the map may be
    write_file(here / "flat" / "level.txt", "###");
    CHECK_THAT(here.walk_refusal(), says({"level.txt: line 1", "60"}));
}

TEST_CASE_METHOD(Workplace, "control characters from levels and mods are printed as text") {
    const std::string settings = ONE_OF(R"({"tunables": {"\u001b[2J": 1}})", R"({"required_mods": ["\u009b2J\u0007"]})",
                                        R"({"colours": {"1,2,3": "\u001b[2J\r.a"}})");
    write_file(path() / "flat" / "level.json", settings);
    write_file(path() / "mods" / "\x1b[2J\x7f\xC2\x9B.so", "");
    for (const Arguments& arguments : {Arguments{"run", "flat", "--inputs", "walk.tas"},
                                       {"check", "flat"},
                                       {"check", "flat", "--json"},
                                       {"mods", "--mods", "mods"},
                                       {"mods", "--mods", "mods", "--json"}}) {
        const ProcessResult result = run(arguments);
        const std::string printed = result.out + result.err;
        CAPTURE(arguments, printed);
        CHECK((printed.find("2J") != std::string::npos &&
               printed.find_first_of("\x1b\x07\r\x7f\x9b") == std::string::npos));
    }
}

} // namespace steeple::test::command_line_test
