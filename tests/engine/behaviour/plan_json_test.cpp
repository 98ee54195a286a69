#include "support/behaviour_fixture.hpp"
#include "support/one_of.hpp"

namespace steeple::test::plan_json_test {
namespace {

std::string nested(int depth) {
    std::string text;
    for (int i = 1; i < depth; ++i) text += R"({"kind": "force_success", "children": [)";
    text += R"({"kind": "say", "arguments": ["deep"]})";
    for (int i = 1; i < depth; ++i) text += "]}";
    return text;
}

TEST_CASE_METHOD(TreeFixture, "a tree loads from JSON") {
    define_leaves(world, condition("sees_player", [this] { return world.ticks() >= 2; }));
    const std::string json = R"({"kind": "reactive_fallback", "children": [
        {"kind": "sequence", "name": "hunt", "children": ["sees_player", {"kind": "say", "arguments": ["Halt, “thief”!"]}]},
        {"kind": "steeple.timeout", "arguments": [9], "children": [{"kind": "probe", "name": "idle", "arguments": ["R"]}]}
    ]})";
    const std::string prefix = ONE_OF("", "\xEF\xBB\xBF", "// edited by hand\r\n");
    CHECK(run(parse_plan(world, prefix + json), 3) ==
          "idle.start =running | idle.run =running | Halt, “thief”! idle.halt =success");
    CHECK(tree->find("hunt")->kind_name() == "steeple.sequence");
}

TEST_CASE_METHOD(TreeFixture, "JSON arguments are booleans, numbers, text and vectors") {
    const Plan plan = parse_plan(world, R"({"kind": "say", "arguments": [true, -1.5, "text", [3, 4]]})");
    CHECK(plan.arguments == std::vector<Value>{true, -1.5, "text", Vec2{3, 4}});
    CHECK(run(parse_plan(world, R"({"kind": "wait", "arguments": [1.0]})"), 2) == "=running | =success");
}

TEST_CASE_METHOD(TreeFixture, "bad JSON is refused with its file, its place and the cure", "[G3]") {
    const auto [json, place, cause] = ONE_FROM(Table<std::string, std::string, std::string>{
        {"", "line 1", "JSON"},
        {R"({"kind": "wait", "arguments": [1, 2]})", "wait", "at most 1"},
        {"{\"kind\": \"sequence\",\n \"children\": [\"say\" \"say\"]}", "line 2", "JSON"},
        {"[]", "", "kind"},
        {R"({"name": "lost"})", "", "kind"},
        {R"({"kind": 7})", "", "kind"},
        {R"({"kind": "sequnce", "children": ["say"]})", "sequnce", "sequence"},
        {R"({"kind": "sequence", "children": ["say", "prboe"]})", "/children/1", "'probe'"},
        {R"({"kind": "sequence", "childern": ["say"]})", "childern", "'children'"},
        {R"({"kind": "sequence", "children": "say"})", "children", "list"},
        {R"({"kind": "sequence", "children": ["say"], "children": ["probe"]})", "children", "twice"},
        {R"({"kind": "sequence", "children": [null]})", "/children/0", "kind"},
        {R"({"kind": "say", "arguments": [{"a": 1}]})", "/arguments/0", "number"},
        {R"({"kind": "wait", "arguments": [1e999]})", "", "number"},
        {R"({"kind": "wait", "name": "nap", "arguments": ["10"]})", "nap",
         "the text \"10\", but must be a whole number"},
        {R"({"kind": "inverter", "children": ["say", "say"]})", "inverter", "child"},
        {R"("scripted")", "scripted", "leaf"},
    });
    CAPTURE(json);
    CHECK_THROWS_WITH(parse_plan(world, json, "guard.json"),
                      Contains("guard.json") && Contains(place) && Contains(cause));
}

TEST_CASE_METHOD(TreeFixture, "plans are limited in depth and size", "[G3]") {
    CHECK(run(parse_plan(world, nested(128)), 1) == "deep =success");
    CHECK_THROWS_WITH(tree->find_kind("say")->wrap(inverter(wrapped())), Contains("128"));
    CHECK_THROWS_WITH(tree->set_root(inverter(parse_plan(world, nested(128)))), Contains("128"));
    CHECK_THROWS_WITH(parse_plan(world, nested(129), "deep.json"), Contains("deep.json") && Contains("128"));
    for (const std::string& json : {nested(50000), std::string(1000000, '[')})
        CHECK_THROWS_WITH(parse_plan(world, json, "deep.json"), Contains("deep.json") && Contains("limit"));

    Plan wide = sequence();
    wide.children.assign(65536, wait(0));
    CHECK_THROWS_WITH(tree->set_root(wide), Contains("65536"));
    CHECK_THROWS_WITH(tree->set_root(leaf("prboe")), Contains("prboe") && Contains("'probe'"));
}

} // namespace
} // namespace steeple::test::plan_json_test
