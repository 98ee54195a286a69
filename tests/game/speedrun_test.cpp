#include "support/process.hpp"
#include "support/says.hpp"
#include "support/text_map.hpp"
#include "support/traces.hpp"
#include "world/outside.hpp"

#include <steeple/steeple.hpp>
#include <steeple/verify.hpp>

#include <catch2/catch.hpp>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace steeple::test::speedrun_test {

namespace {

const std::string windy_map = text_map({"w", std::string(60, '*'), "", "", ""});
const std::string leap = "1,X\n@23100,30200,1\n35,J\n90\n";

} // namespace

TEST_CASE("X restarts the wind's clock, the timer and the counts, and marks the run") {
    const auto level = std::make_shared<const Level>(parse_level_text(windy_map));
    World early{level}, late{level};
    play_trace(early, parse_inputs("5,J\n30\n" + leap));
    play_trace(late, parse_inputs(format_inputs(parse_inputs("400\n" + leap))));
    CHECK(early.player()->body().position == late.player()->body().position);
    CHECK(early.clock() == 126);
    CHECK(early.ticks() - host::untimed_ticks(early) == 126);
    CHECK(early.player()->progress().jumps == 1);
    const Verification result = verify(level, {}, parse_inputs("9\n1,X\n9"));
    CHECK((!result.divergence && result.marks.practised));
}

TEST_CASE("run gives a speedrun's time, and names the variant that a file which does not win was made for") {
    const TempFolder folder;
    write_file(folder / "level.txt", windy_map);
    const std::string file = write_file(folder / "run.tas", "Made in 2020\n550\n1,X\n@10000,30200,1\n8,J\n1\n40\n");
    write_file(folder / "level.json", R"({"tunables": {"wind.strength": 0.9}})");
    const auto run = [&](std::vector<std::string> more) {
        more.insert(more.begin(), {"run", folder.path(), "--inputs", file, "--no-mods"});
        return run_steeple(more);
    };
    const auto old = nlohmann::json::parse(run({"--json", "--set", "timer.restart_clock=-3"}).out);
    CHECK(old["milliseconds"] == 50 * 17);

    // The wind turns after 192 ticks, so two ticks there decide where a jump lands.
    write_file(file, "Made in 2020\n550\n1,X\n182\n@10000,30200,1\n12,J\n40\n");
    const int x = nlohmann::json::parse(run({"--json", "--set", "timer.restart_clock=-3"}).out)["x"].get<int>();
    REQUIRE(std::abs(x - nlohmann::json::parse(run({"--json"}).out)["x"].get<int>()) > 0);
    write_file(folder / "level.json",
               fmt::format(R"({{"tunables": {{"wind.strength": 0.9}}, "goal": {{"x": {}, "width": 1}}}})", x + 9));
    const ProcessResult lost = run({});
    CHECK_THAT(lost.out, Catch::StartsWith("Ended"));
    CHECK_THAT(lost.err, Catch::Contains("'Made in 2020' is skipped") &&
                             Catch::Contains("does with --set timer.restart_clock=-3"));
    CHECK_THAT(run({"--set", "timer.restart_clock=-3"}).out,
               Catch::StartsWith("Won") && Catch::Contains("The time since the X is 0:03."));
}

} // namespace steeple::test::speedrun_test
