// What a replay's header says, and what comes of checking it.
#include "support/climbing.hpp"
#include "support/linked_mods.hpp"
#include "support/one_of.hpp"
#include "support/paths.hpp"
#include "support/patterns.hpp"
#include "support/process.hpp"

#include <steeple/items.hpp>
#include <steeple/mod_loader.hpp>
#include <steeple/verify.hpp>

#include <catch2/catch.hpp>
#include <fmt/format.h>

namespace steeple::test::referee_test {
using Catch::Contains;
namespace fs = std::filesystem;

namespace {

std::string won_descent(const std::vector<ModCode>& mods = {}) {
    const TempFolder folder;
    Session session{descent(), {{mods}, folder.path()}};
    descend(session, 20);
    session.flush();
    return read_file(session.replay_path());
}

std::string edited(const std::string& text, const std::string& pattern, const std::string& to) {
    REQUIRE(has_match(text, pattern));
    return replace_matches(text, pattern, to);
}

std::string objection_to(const std::string& text, const std::vector<ModCode>& mods = {}) {
    const Verification result = verify(descent(), {mods}, parse_inputs(text));
    return result.divergence ? result.divergence->message : "";
}

} // namespace

TEST_CASE("a checkpoint is the documented bytes") {
    const TempFolder folder;
    Session session{tower(), {.data = folder.path()}};
    Items{session.world()}.set("b.key", 258);
    Items{session.world()}.set("a.gem", 1);
    session.world().player()->body().position.x = 100.5F;
    for (int tick = 0; tick < 60; ++tick) session.frame();
    session.world().player()->body().velocity = {-0.0F, 0.25F};
    REQUIRE(session.world().player()->position() == Vec2{100.5F, 326});
    session.flush();

    using namespace std::string_view_literals;
    constexpr auto bytes = "\0\0\xC9\x42"
                           "\0\0\xA3\x43"
                           "\0\0\0\0"
                           "\0\0\x80\x3E"
                           "\0\0\0\0"
                           "\1\0\0"
                           "a.gem\0\1\0\0\0"
                           "b.key\0\2\1\0\0"sv;
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const unsigned char byte : bytes) hash = (hash ^ byte) * 0x100000001b3;
    CHECK_THAT(read_file(session.replay_path()), Contains(fmt::format("# steeple hash 60 {:016x}\n", hash)));
}

TEST_CASE("the tower's replay holds with no mods, and with all the block mods") {
    const TempFolder data;
    const fs::path replay = data_dir() / "replays/tower.tas";
    const ProcessResult bare = run_steeple({"run", "--inputs", replay, "--data", data.path(), "--no-mods"});
    CHECK((bare.status == 0 && bare.out.starts_with("Won")));
    const ProcessResult modded =
        run_steeple({"verify", "--inputs", replay, "--data", data.path(), "--json", "--mods", binary_dir() / "mods"});
    CHECK(modded.status == 0);
    CHECK(has_match(modded.out, R"("won": true,\s*"ticks": 16012,\s*"hashes": 267,\s*"marks": \[\],\s*"mods": \[\])"));
}

TEST_CASE("a replay is played with its own mods, whichever are switched on") {
    const TempFolder folder;
    const auto steeple = [&](std::vector<std::string> words) {
        words.insert(words.end(), {"--data", folder / "data"});
        return run_steeple(words);
    };
    const fs::path level = write_file(folder / "tower/level.txt", tower_text());
    fs::path replay;
    {
        Session session{load_level(level),
                        {{load_mods({{binary_dir() / "mods", true}}, {{"double_jump", true}}).code}, folder / "data"}};
        for (int tick = 0; tick < 200; ++tick) session.frame({.jump = tick % 30 < 20});
        replay = session.replay_path();
    }
    REQUIRE(steeple({"mods", "enable", "upside_down"}).status == 0);
    REQUIRE(steeple({"mods", "disable", "conveyor"}).status == 0);
    const ProcessResult verified = steeple({"verify", level, "--inputs", replay});
    CHECK_THAT(verified.out, Contains("4 recorded hashes") && Contains("Marks: rule-modded. Mods: double_jump 1.0.0."));
    const ProcessResult played = steeple({"run", level, "--inputs", replay});
    CHECK((played.status == 0 && played.err.empty() && verified.err.empty()));
    CHECK(steeple({"run", level, "--inputs", replay, "--no-mods"}).status == 1);
}

TEST_CASE("verify says when a run wins, and fails a header that claims otherwise") {
    const std::string honest = edited(won_descent(), "replay 2", ONE_OF("replay 2", "replay 1"));
    const Verification result = verify(descent(), {{block_mod(), lift_mod()}}, parse_inputs(honest + "30\n"));
    CHECK((!result.divergence && result.won_at == result.ticks - 30 && result.marks == Marks{} && result.mods.empty()));

    CHECK_THAT(objection_to(edited(honest, "won [0-9]+", "won 50")), Contains("claims a win on tick 50"));
    CHECK_THAT(objection_to(edited(honest, "won [0-9]+", "won 9000")), Contains("claims a win on tick 9000"));
    CHECK_THAT(objection_to(edited(honest, "split [0-9]+ The%20Yard", "split 3 The%20Yard")),
               Contains("'The Yard' on tick 3"));
    CHECK_THAT(objection_to(honest + "# steeple split 7 The%20Roof\n"), Contains("bring none"));
    CHECK_THAT(objection_to(honest + "# steeple tune 1 fall.cap 10\n"), Contains("no mark"));

    Session viewer{descent()};
    viewer.play(parse_inputs(edited(honest, "won [0-9]+", "won 50")));
    viewer.seek(60);
    CHECK(viewer.desync() == 50);
}

TEST_CASE("verify fails a win that hides its mark") {
    const std::string marked = won_descent({sprint_mod()});
    CHECK(objection_to(marked, {sprint_mod()}).empty());
    CHECK_THAT(objection_to(edited(marked, ".*mark.*", ""), {sprint_mod()}), Contains("no mark"));
    CHECK_FALSE(objection_to(edited(marked, ".*(mark|mod sprint).*", ""), {sprint_mod()}).empty());
}

TEST_CASE("the hashes of format 1 are not compared") {
    const std::string wrong = edited(won_descent(), "hash 60 \\w+", "hash 60 123");
    CHECK_THAT(objection_to(wrong), Contains("hash"));
    CHECK(objection_to(edited(wrong, "replay 2", "replay 1")).empty());
}

TEST_CASE("a line of a header is applied, or gets a message") {
    const auto [text, clock, message] = ONE_FROM(Table<std::string, std::int64_t, std::string>{
        {"# steeple replay 1\n# steeple clock 300\n5", 300, ""},
        {"#Steeple\tREPLAY  2\n#  steeple Clock\t300 \n5", 300, ""},
        {"# steeple replay 2\n5\n# steeple clock 300", 300, ""},
        {"# Steeple is a tower\n5", 0, ""},
        {"# steeple clock 300\n5", 0, "needs '# steeple replay 2' before it"},
        {"# steeple replay\n# steeple clock 300\n5", 0, "should end in the format"},
        {"1\n# steeple replay 2\n# steeple clock 300\n4", 0, "ticks come before it"},
        {"# steeple replay 2\n# steeple clok 300\n5", 0, "no such line"},
        {"# steeple replay 2\n# steeple clock 300 ticks\n5", 300, "only in part"},
        {"# steeple replay 2\n# steeple clock 1\n# steeple clock 300\n5", 300, "an earlier one"},
        {"# steeple replay 2\n# steeple set gravty 1\n5", 0, "'gravty' is ignored"},
        {"# steeple replay 2\n# steeple mod wings 1.0.0\n5", 0, "'wings', which is not installed"},
        {"# steeple replay 2\n# steeple mark cheeky\n5", 0, "no such mark"},
        {"# steeple replay 2\n# steeple tune 6 gravity 1\n5", 0, "end before that tick"},
        {"# steeple replay 2\n# steeple tune 2 gravty 1\n5", 0, "was not made"},
        {"# steeple replay 2\n# steeple split 1 Nowhere\n5", 0, "'Nowhere'"},
    });
    CAPTURE(text);
    Session session{tower()};
    session.play(parse_inputs(text));
    CHECK(session.world().clock() == clock);
    session.seek(5);
    const std::string messages = messages_of(session);
    CHECK((message.empty() ? messages.empty() : messages.find(message) != std::string::npos));
}

} // namespace steeple::test::referee_test
