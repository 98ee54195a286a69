#include "support/mod_folder.hpp"
#include "support/one_of.hpp"
#include "support/paths.hpp"
#include "support/patterns.hpp"
#include "support/process.hpp"
#include "support/reload_fixture.hpp"
#include "support/room.hpp"
#include "support/says.hpp"

#include <steeple/colliders.hpp>
#include <steeple/items.hpp>
#include <steeple/presentation.hpp>
#include <steeple/solver.hpp>
#include <steeple/steeple.hpp>
#include <steeple/verify.hpp>

#include <catch2/catch.hpp>
#include <fmt/format.h>

#include <random>

namespace steeple::test::script_test {

namespace fs = std::filesystem;
namespace {

/// All that goes wrong with a script, in loading it and in a few ticks.
std::string trouble_with(const std::string& text) {
    const TestMods mods;
    write_file(mods / "probe.lua", text);
    const LoadedMods loaded = mods.load();
    if (loaded.code.empty()) return loaded.statuses.at(0).reason;
    World world = Room{}.world({loaded.code});
    if (!world.mod_failures().empty()) return world.mod_failures()[0].reason;
    try {
        hold(world, {}, 3);
    } catch (const Fault& fault) {
        return fault.what();
    }
    return "";
}

std::string in_step(const std::string& code, const std::string& before = "") {
    return before + " steeple.step { name = 'probe.step', state = { n = 0 }, execute = function(self, body)\n" + code +
           "\nend }";
}

std::string annotations() { return read_file(source_dir() / "templates/lua/.types/steeple.lua"); }

std::vector<std::string> matches(const std::string& text, const char* pattern) {
    std::vector<std::string> found = first_groups(text, pattern);
    std::ranges::sort(found);
    return found;
}

} // namespace

TEST_CASE("the Lua twins of two libraries give the same ticks") {
    const std::string name = ONE_OF("double_jump", "conveyor");
    const TestMods scripts, libraries;
    fs::copy(source_dir() / "examples/scripts" / (name + ".lua"), scripts.path());
    fs::copy(binary_dir() / "mods" / (name + ".so"), libraries.path());
    const Room room = Room{}
                          .fill({160, 328, 120, 8}, Colour{80, 160, 200})
                          .fill({280, 328, 80, 8}, Colour{200, 80, 160})
                          .fill({152, 200, 8, 128}, paint::solid)
                          .fill({360, 200, 8, 128}, paint::solid);
    World scripted = room.world({scripts.load().code}), native = room.world({libraries.load().code}),
          plain = room.world();
    std::mt19937 random{7};
    bool has_acted = false;
    for (int span = 0; span < 300; ++span) {
        const Buttons buttons{.left = random() % 3 == 0, .right = random() % 3 == 0, .jump = random() % 3 == 0};
        const int ticks = 1 + static_cast<int>(random() % 20);
        for (World* world : {&scripted, &native, &plain}) hold(*world, buttons, ticks);
        REQUIRE(scripted.player()->body().position == native.player()->body().position);
        has_acted |= plain.player()->body().position != native.player()->body().position;
    }
    CHECK(has_acted);
}

TEST_CASE("a script cannot reach outside, or keep state outside the world") {
    const auto [code, cause] = ONE_FROM(Table<std::string, std::string>{
        {"io.open('x')", "'io'"},
        {"os.execute('x')", "'os'"},
        {"debug.getinfo(1)", "'debug'"},
        {"load('')", "'load'"},
        {"dofile('x')", "'dofile'"},
        {"package.loadlib()", "'package'"},
        {"coroutine.wrap(print)", "'coroutine'"},
        {"setmetatable({}, {})", "'setmetatable'"},
        {"getmetatable('')", "'getmetatable'"},
        {"rawset(kept, 1, 1)", "'rawset'"},
        {"collectgarbage()", "'collectgarbage'"},
        {"('x'):dump()", "'dump'"},
        {"('x'):match('.')", "'match'"},
        {"math.exp(1)", "'exp'"},
        {"require('../probe')", "top of the file"},
        {"string.format('%5p', 'a')", "address"},
        {"local x = 2 ^ body.x", "rounds differently"},
        {"total = 1", "Declare it as state"},
        {"kept[1] = 2", "Declare it as state"},
        {"kept.inner.x = 2", "Declare it as state"},
        {"table.insert(kept, 1)", "Declare it as state"},
        {"math.pi = 3", "Declare it as state"},
        {"self.other = 1", "no state 'other'"},
        {"body.vy = 0/0", "within 1000"},
        {"body.speed = 1", "no 'speed'"},
        {"steeple.emit('respawn')", "needs a dot"},
        {"steeple.spawn('steeple.player', 0, 0)", "not an entity of this script's"},
    });
    CHECK_THAT(trouble_with(in_step(code, "local kept = { 1, inner = { x = 1 } }")), says({"probe.lua:2", cause}));
}

TEST_CASE("a changed upvalue, bytecode and a bad declaration are refused") {
    CHECK_THAT(trouble_with(in_step("count = count + 1", "local count = 0")), says({"'count'", "Declare it as state"}));
    CHECK_THAT(trouble_with("\x1bLua"), says({"binary"}));
    CHECK_THAT(trouble_with("\nsteeple.step { name = 'a.b', afer = 'x' }"),
               says({"probe.lua:2", "Did you mean 'after'"}));
    CHECK_THAT(trouble_with("require 'other'"), says({"no module 'other'"}));
    CHECK(
        trouble_with(in_step(R"(local keys = '' for k in pairs({ b = 1, a = 1, [2] = 1, c = 1 }) do keys = keys .. k end
        assert(keys == '2abc' and tostring({}) == 'table' and ('%s^'):format(print) == 'function^')
        local list = { 3, 1, 2 } table.sort(list) assert(table.concat(list, ',') == '1,2,3')
        assert(math.abs(math.sin(100) + 0.50636564110976) < 1e-12 and math.random(4, 4) == 4))"))
            .empty());
}

TEST_CASE("every way round the limits stops") {
    const std::string code = ONE_OF(
        "while true do end", "while true do pcall(function() while true do end end) end",
        "local function f() return pcall(f) end while true do f() end", "local function f() return 1 + f() end f()",
        "local t = {} for i = 1, 1e12 do t[i] = {} end", "local s = 'x' while true do s = s .. s end",
        "string.rep('', 1 << 60)", "string.rep('x', 1 << 40)", "table.unpack({}, 1, 1 << 30)",
        "table.insert({}, -(1 << 60), 1)", "local s = ('a'):rep(8000) while true do s:find(s:sub(4000) .. 'b') end",
        "table.sort({ 2, 1 }, function() while true do end end)", "return pcall(function() while true do end end)");
    CAPTURE(code);
    for (const std::string& text : {code, in_step(code)})
        CHECK_THAT(trouble_with(text), Catch::Contains("probe.lua") &&
                                           (Catch::Contains("1,000,000 steps") || Catch::Contains("8,192 bytes")));
    CHECK_FALSE(trouble_with(in_step("steeple.emit('a.b')",
                                     "steeple.on('a.b', function() steeple.emit('a.b') steeple.emit('a.b') end)"))
                    .empty());
}

TEST_CASE("the annotations list the whole interface, and no more") {
    const std::string listed = trouble_with(R"(local names = '' for name, value in pairs(steeple) do
        if name ~= 'draw' then names = names .. ' <' .. name .. '>' end end
        for name in pairs(steeple.draw) do names = names .. ' <draw.' .. name .. '>' end error(names))");
    CHECK(matches(listed, "<([a-z_.]+)>") == matches(annotations(), R"(function steeple\.([a-z_.]+))"));
    const std::string all = annotations();
    const std::string body =
        all.substr(all.find("class steeple.Body"), all.find("class steeple.Self") - all.find("class steeple.Body"));
    for (const std::string& field : matches(body, "@field ([a-z_]+)"))
        CHECK(trouble_with(in_step("assert(body." + field + " ~= nil)")).empty());
}

TEST_CASE("no arguments to any binding harm the host") {
    std::string functions;
    for (const std::string& name : matches(annotations(), R"(function (steeple\.[a-z_.]+))")) functions += name + ", ";
    const TestMods mods;
    write_file(mods / "fuzz.lua", "local functions = { " + functions + R"( }
        for _, library in ipairs { math, string, table } do for _, f in pairs(library) do functions[#functions + 1] = f end end
        steeple.entity { name = 'fuzz.thing', state = { text = '' }, collider = { width = 8, height = 8 } }
        steeple.block { id = 'fuzz.block', colour = { 1, 2, 3 } }
        local function try(self, body)
            local thing = steeple.all('fuzz.thing')[1] or self
            local values = { 0, -1, 1, 0.5, 300, 0/0, 1e300, math.mininteger, '', 'jump', 'fuzz.thing', 'fuzz.block', 'gravity',
                'charge', '\0\255', 'x', 'text', 'vy', 'width', true, {}, { 1, 2, 3 }, print, self, body, thing }
            local function any() return values[math.random(#values + 1)] end
            for _, f in ipairs(functions) do pcall(f, any(), any(), any(), any(), any(), any()) end
            for _, f in ipairs { body.touches, body.stands_on, body.is_stopped, body.run_replaced, self.destroy, self.property } do
                pcall(f, any(), any(), any())
                pcall(f, body, any(), any())
                pcall(f, thing, any())
            end
            for _, object in ipairs { body, thing } do pcall(function() object[any()] = any() end) end
        end
        steeple.step { name = 'fuzz.step', execute = try }
        steeple.layer { name = 'fuzz.layer', draw = function()
            for _, f in pairs(steeple.draw) do pcall(f, 1, 2, ({ 3, 'x', {}, -1 })[math.random(4)], math.random(-9, 99), { 1 }) end
        end })");
    World world = Room{}.world({mods.load().code});
    REQUIRE(world.mods().size() == 1);
    int good_ticks = 0;
    for (int tick = 0; tick < 300; ++tick) {
        try {
            world.tick();
            ++good_ticks;
        } catch (const Fault& fault) {
            CHECK(fault.owner == "fuzz");
        }
        draw_frame(world, 0);
    }
    CHECK(good_ticks > 100);
}

TEST_CASE("a script has acts, leaves, entities, buttons, settings, modifiers, items and layers, and they verify") {
    const TestMods mods;
    write_file(mods / "all/words.lua", "return { coin = 'all.coin' }");
    write_file(mods / "all/mod.lua", R"(local words = require 'words'
        steeple.mod { setup = function() steeple.spawn('all.lift', 100, 300) end }
        local held = steeple.button { name = 'all.go', key = 'X' }
        local size = steeple.setting { name = 'all.size', value = 3, max = 9 }
        local float = steeple.modifier { name = 'all.float', tunable = 'gravity', multiply = 0.5 }
        steeple.entity { name = 'all.lift', collider = { width = 40, height = 8 }, update = function(self) self.y = self.y - 1 end }
        steeple.act { name = 'all.pay', blocks = { 'walk' }, state = { left = 0, word = 'a' },
            enter = function(self) self.left = size() self.word = 'paying' float(true) end,
            tick = function(self) self.left = self.left - 1 steeple.give(words.coin) return self.left == 0 and 'success' or nil end }
        steeple.leaf { name = 'all.leaf', before = 'walk', tick = function() if held() then steeple.perform('all.pay') end end }
        steeple.step { name = 'all.wrap', instead_of = 'apply_gravity', execute = function(self, body) return body:run_replaced() end }
        steeple.layer { name = 'all.hud', space = 'screen', draw = function() steeple.draw.text(1, 1, 'Coins ' .. steeple.count(words.coin)) end })");
    const auto level = std::make_shared<const Level>(Room{}.level);
    const WorldOptions options{mods.load().code};
    INFO(mods.load().statuses.at(0).reason);
    const InputFile inputs = parse_inputs("5\n1,+all.go\n14");
    Session session{level, {.world = options}};
    session.play(inputs);
    session.seek(20);
    const World& world = session.world();
    CHECK(session.take_messages() == std::vector<std::string>{});
    CHECK(Items{world}.count("all.coin") == 3);
    CHECK(Colliders{world}.all().at(0)->position() == Vec2{100, 280});
    CHECK(world.tunables().get("gravity") < 0.2F);
    const DrawList list = draw_frame(world, 0);
    CHECK(std::get<figure::Text>(std::ranges::find(list.layers, "all.hud", &DrawnLayer::name)->figures.at(0)).text ==
          "Coins 3");
    CHECK_FALSE(verify(level, options, inputs).divergence);
}

TEST_CASE_METHOD(ReloadFixture,
                 "a script reloads with its state, is switched off for an error, and returns when mended") {
    const auto counter = [](const std::string& more) {
        return "local function work(self)\nself.n = self.n + " + more + " end" + in_step("work(self)");
    };
    put("probe.lua", counter("1"));
    start();
    play(5);
    const auto total = [&] { return player_body(session->world())->find("probe.step")->field<double>("n"); };
    CHECK_THAT(rebuild("probe.lua", "oops ("), Catch::Contains("old build goes on"));
    rebuild("probe.lua", counter("10"));
    play(1);
    CHECK(total() == 15);
    rebuild("probe.lua", counter("nil"));
    play(2);
    CHECK_THAT(messages(), Catch::Contains("probe.lua:2") && Catch::Contains("from probe.lua:3"));
    CHECK(session->world().ticks() == 8);
    rebuild("probe.lua", counter("100"));
    play(1);
    CHECK(total() == 115);
}

TEST_CASE("a level's script is needed for its route, is in its fingerprint, and bars no record") {
    const TempFolder folder;
    fs::copy(source_dir() / "assets/levels/springs", folder / "springs", fs::copy_options::recursive);
    const Solution solution = solve(World{load_level(folder / "springs")}, {});
    REQUIRE(solution.verdict == SolveVerdict::solved);
    Session session{load_level(folder / "springs"), {.data = folder / "data"}};
    for (const InputSpan& span : solution.route.spans)
        for (std::int64_t i = 0; i < span.ticks; ++i) session.tick(span.input);
    CHECK((session.best_ticks() && !session.marks().any()));
    const std::string replay = session.write_replay(folder.path());
    for (int process = 0; process < 10; ++process)
        CHECK_THAT(run_steeple({"verify", folder / "springs", "--inputs", replay, "--no-mods"}).out,
                   says({"It wins", "Marks: none"}));
    CHECK_THAT(
        run_steeple({"run", folder / "springs", "--inputs", replay, "--no-mods", "--set", "springs.strength=1"}).out,
        !Catch::Contains("Won"));

    const fs::path script = folder / "springs/scripts/springs.lua";
    const std::string good = read_file(script);
    write_file(script, good + in_step("error('boom')"));
    CHECK_THAT(run_steeple({"run", folder / "springs", "--inputs", replay, "--no-mods"}).err,
               Catch::Contains("another version") && Catch::Contains("boom"));
    session.set_level(load_level(folder / "springs"));
    session.tick();
    CHECK(session.world().mods().empty());
    write_file(script, good);
    session.set_level(load_level(folder / "springs"));
    CHECK(session.world().mods().size() == 1);
}

TEST_CASE("new-mod --lua writes a mod that runs, and so does the tutorial") {
    const TempFolder folder;
    REQUIRE(run_steeple({"new-mod", "--lua", folder / "hover", "--data", folder / "data"}).status == 0);
    CHECK_THAT(run_steeple({"steps", "--data", folder / "data"}).out, Catch::Contains("hover.hover"));
    const std::string page = read_file(source_dir() / "docs/scripts.md");
    const std::size_t from = page.find("```lua\n") + 7;
    write_file(folder / "bounce/bounce.lua", page.substr(from, page.find("```", from) - from));
    World world = Room{}.fill({200, 328, 80, 8}, Colour{255, 120, 200}).world({load_mods({{folder / "bounce"}}).code});
    hold(world, {}, 20);
    CHECK(world.player()->body().position.y < 250);
}

} // namespace steeple::test::script_test
