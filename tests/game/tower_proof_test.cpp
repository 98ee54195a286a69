// What the map maker's commands say of the sample tower.
#include "support/process.hpp"

#include <steeple/input_file.hpp>
#include <steeple/paths.hpp>

#include <catch2/catch.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace steeple::test::tower_proof_test {
using nlohmann::json;

namespace {

/// What a command prints of the tower with no mods. It must succeed.
json answer(const std::string& command, std::vector<std::string> options = {}) {
    options.insert(options.begin(), {command, sample_level_folder().string(), "--no-mods", "--json"});
    const ProcessResult result = run_steeple(options);
    INFO(result.out << result.err);
    REQUIRE(result.status == 0);
    return json::parse(result.out);
}

} // namespace

TEST_CASE("check finds no mistake in the tower") {
    const ProcessResult result = run_steeple({"check", sample_level_folder().string(), "--no-mods"});
    CHECK(result.status == 0);
    CHECK(result.out == "No mistakes found.\n");
}

TEST_CASE("the solver wins the tower with no window under three ticks, and finds no dead end") {
    const TempFolder folder;
    const std::string route = (folder / "solved.tas").string();
    // The default time is too short under the thread sanitizer.
    const json solution =
        answer("solve", {"--min-window", "3", "--dead-ends", "--resolution", "4", "--seconds", "3000", "--out", route});
    CHECK(solution.at("solved") == true);
    CHECK(solution.at("tightest_window") >= 3);
    CHECK(solution.at("dead_ends") == json::array());
    CHECK(answer("run", {"--inputs", route}).at("won") == true);
}

TEST_CASE("every tick of the tour can be restored") {
    const std::string tour = (sample_level_folder() / "tour.tas").string();
    const ProcessResult result = run_steeple({"verify", "--no-mods", "--inputs", tour});
    CHECK(result.status == 0);
    CHECK_THAT(result.out, Catch::StartsWith(fmt::format("Verified {} ticks", load_inputs(tour).ticks())));
}

} // namespace steeple::test::tower_proof_test
