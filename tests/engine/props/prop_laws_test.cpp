// Props under restores, saves, mods and bad input.
#include "props/props.hpp"
#include "support/one_of.hpp"
#include "support/paths.hpp"
#include "support/process.hpp"
#include "support/props_fixture.hpp"
#include "support/says.hpp"
#include "support/text_map.hpp"

#include <steeple/mod_loader.hpp>
#include <steeple/session.hpp>
#include <steeple/verify.hpp>

#include <cmath>
#include <random>
#include <thread>

namespace steeple::test::prop_laws_test {
namespace {

constexpr auto fairground = R"([
    {"kind": "crate", "name": "crate", "at": [280, 328], "size": [24, 24]},
    {"kind": "pendulum", "name": "swing", "at": [300, 20], "length": 160, "size": [56, 8]},
    {"kind": "seesaw", "name": "plank", "at": [100, 300], "size": [128, 6]}])";

/// Pushes the crate, is dropped on the pendulum and rides it, and is dropped on the see-saw and walks along it.
constexpr auto tour = "120,R\n37\n@22500,12500,1\n240\n@5000,26000,1\n60\n60,R\n60\n";

std::filesystem::path write_level(const TempFolder& folder, const std::string& props) {
    write_file(folder / "level/level.txt", floor_map());
    return write_file(folder / "level/level.json", R"({"props": )" + props + "}").parent_path();
}

std::string repeated(const std::string& entry, int count) {
    std::string list = "[" + entry;
    for (int i = 1; i < count; ++i) list += "," + entry;
    return list + "]";
}

} // namespace

TEST_CASE("steeple verify passes a run that pushes the crate, rides the pendulum and tips the see-saw") {
    const TempFolder folder;
    const auto level = write_level(folder, fairground);
    World world{load_level(level)};
    int ticks_on_pendulum = 0;
    std::pair<float, float> tilts{};
    for (const InputSpan& span : parse_inputs(tour).spans) {
        for (int tick = 0; tick < span.ticks; ++tick) {
            apply(world, span.input);
            ticks_on_pendulum += stands_on(world, prop(world, "swing")) ? 1 : 0;
            const float angle = prop(world, "plank")->motion().angle;
            tilts = {std::min(tilts.first, angle), std::max(tilts.second, angle)};
        }
    }
    CHECK(prop(world, "crate")->motion().position.x > 370);
    CHECK(ticks_on_pendulum > 200);
    CHECK(tilts.first < -0.3F);
    CHECK(tilts.second > 0.3F);

    const ProcessResult result = run_steeple({"verify", level, "--inputs", write_file(folder / "tour.tas", tour)});
    CHECK(result.err == "");
    CHECK(result.status == 0);
    CHECK_THAT(result.out, Catch::Contains("579"));
}

TEST_CASE("props that remember their steps move as the others do, whatever is tried from each state") {
    World plain = with_props(Room{}, fairground);
    World remembering = plain.fork();
    host::store_of(remembering).system<host::physics::Props>().step_memory.emplace();
    for (const InputSpan& span : parse_inputs(tour).spans) {
        for (int tick = 0; tick < span.ticks; ++tick) {
            const Snapshot before = plain.snapshot();
            for (const TickInput& input : {span.input, TickInput{{.left = true}}, TickInput{}, span.input}) {
                for (World* world : {&plain, &remembering}) {
                    world->restore(before);
                    apply(*world, input);
                }
                REQUIRE(remembering.hash() == plain.hash());
            }
        }
    }
}

TEST_CASE("a save made mid-swing resumes exactly") {
    const TempFolder folder;
    const Level level = load_level(write_level(folder, fairground));
    World unbroken{level};
    {
        Session session{level, {.data = folder / "data"}};
        for (int tick = 0; tick < 45; ++tick) {
            const TickInput input{.spawn = tick == 0 ? std::optional{steeple_spawn{{225, 125}, true}} : std::nullopt};
            session.tick(input);
            apply(unbroken, input);
        }
        REQUIRE(stands_on(unbroken, prop(unbroken, "swing")));
        REQUIRE(prop(unbroken, "swing")->motion().velocity.x > 2);
        REQUIRE(session.flush());
    }
    Session resumed{level, {.data = folder / "data"}};
    World loaded{level};
    CHECK(loaded.load_state(unbroken.save_state()).empty());
    for (int tick = 0; tick < 300; ++tick) {
        REQUIRE(resumed.world().hash() == unbroken.hash());
        REQUIRE(loaded.hash() == unbroken.hash());
        resumed.tick();
        loaded.tick();
        unbroken.tick();
    }
}

TEST_CASE("whatever the player does in a heap of props, the player is free and every tick can be restored") {
    std::mt19937 random{ONE_OF(1U, 2U, 3U, 4U)};
    Room room = Room{}.fill({96, 200, 8, 128}, paint::solid).fill({376, 200, 8, 128}, paint::solid);
    room.tile(104, 320, paint::slope).fill({280, 240, 96, 8}, paint::solid);
    room.level.mod_data["props"] = R"([
        {"kind": "crate", "at": [200, 328], "size": [24, 24]}, {"kind": "crate", "at": [205, 290], "size": [31, 17]},
        {"kind": "circle", "at": [290, 200], "radius": 11, "bounce": 0.7},
        {"kind": "polygon", "at": [240, 100], "corners": [[0, -12], [14, 8], [-14, 8]], "mass": 8},
        {"kind": "seesaw", "at": [310, 310], "size": [80, 6]},
        {"kind": "pendulum", "at": [190, 120], "length": 150, "size": [40, 8]}])";
    InputFile inputs;
    while (inputs.ticks() < 700) {
        const auto bits = static_cast<std::uint32_t>(random());
        const Buttons buttons{.left = (bits & 3U) == 0, .right = (bits & 3U) == 1, .jump = (bits & 12U) == 0};
        for (std::uint32_t i = 0; i <= (bits >> 8U) % 30; ++i) inputs.append({buttons});
    }
    World world = room.world();
    for (const InputSpan& span : inputs.spans) {
        for (int tick = 0; tick < span.ticks; ++tick) {
            apply(world, span.input);
            REQUIRE(is_free(world));
        }
    }
    for (const auto& it : Props{world}.all()) CHECK(it->motion().position.y < 328);
    CHECK(Props{world}.all().size() == 6);
    const Verification result = verify(world.level(), {}, inputs);
    CHECK((result.divergence ? result.divergence->message : "") == "");
}

TEST_CASE("a world that is restored forgets where its sleeping props were") {
    World world = with_props(Room{}, R"([{"kind": "crate", "name": "crate", "at": [280, 328], "size": [24, 24]}])");
    hold(world, {}, 60);
    const Snapshot start = world.snapshot();
    hold(world, {.right = true}, 60);
    const std::uint64_t pushed = world.hash();
    prop(world, "crate")->set_motion({.position = {30, 316}});
    hold(world, {}, 60);
    world.restore(start);
    hold(world, {.right = true}, 60);
    CHECK(world.hash() == pushed);
}

TEST_CASE("forks move their props alike on other threads") {
    World world = with_props(Room{}, fairground);
    std::array forks{world.fork(), world.fork()};
    {
        const std::jthread first{[&] { hold(forks[0], {.right = true}, 200); }};
        const std::jthread second{[&] { hold(forks[1], {.right = true}, 200); }};
    }
    hold(world, {.right = true}, 200);
    for (const World& fork : forks) CHECK(fork.hash() == world.hash());
}

TEST_CASE("a C mod makes a prop, hears it land and throws it, and a save outlives the mod") {
    const TempFolder mods;
    write_file(mods / "juggler.so", read_file(library_path("juggler")));
    World world = Room{}.world({.mods = load_mods({{mods.path()}}).code});
    REQUIRE(world.mods().size() == 1);
    hold(world, {}, 35);
    CHECK(prop(world, "ball")->motion().position.y < 260);

    World plain = Room{}.world();
    CHECK(plain.load_state(world.save_state()).size() == 1);
    plain.tick();
    CHECK(Props{plain}.all().empty());
    world.tick();
    CHECK(world.load_state(plain.save_state()).empty());
    CHECK(prop(world, "ball")->motion().position.y < 260);
}

TEST_CASE("a bad prop is refused with its place in the file") {
    const std::string good = R"({"kind": " Crate", "name": "crate", "at": [280, 328], "size": [24, 24]})";
    const auto [entry, place, cure] = ONE_FROM(Table<std::string, std::string, std::string>{
        {R"({"kind": "crat", "at": [0, 0]})", "props[1].kind", "Did you mean 'crate'?"},
        {R"({"at": [0, 0]})", "props[1].kind' is missing", "chain, rope"},
        {R"("crate")", "props[1]", "an object"},
        {R"({"kind": "crate", "at": [50, 50]})", "props[1].size' is missing", "from 6 to 480"},
        {R"({"kind": "crate", "at": [50, 50], "size": [0, 24]})", "props[1].size", "from 6 to 480"},
        {R"({"kind": "crate", "size": [8, 8]})", "props[1].at' is missing", "two numbers"},
        {R"({"kind": "crate", "at": [50, 350], "size": [8, 8]})", "props[1].at", "inside a wall"},
        {R"({"kind": "crate", "at": [50, 50], "size": [8, 8], "mass": "2"})", "props[1].mass", "0.05 to 100"},
        {R"({"kind": "crate", "at": [50, 50], "size": [8, 8], "name": "crate"})", "props[1].name", "no other prop"},
        {R"({"kind": "chain", "at": [50, 50], "lenght": 40})", "props[1].lenght", "Did you mean 'length'?"},
        {R"({"kind": "chain", "at": [50, 50], "length": 1e30})", "props[1].length", "from 8 to 720"},
        {R"({"kind": "rope", "at": [0, 0], "to": [90, 0], "length": 40})", "props[1]", "Make it longer"},
        {R"({"kind": "debris", "at": [50, 50], "screen": 2})", "props[1].screen", "from 1 to 1"},
        {R"({"kind": "banner", "at": [0, 0], "size": [9, 9], "colour": "red"})", "props[1].colour", "three numbers"},
        {R"({"kind": "polygon", "at": [50, 50], "corners": [[0, 0], [20, 0], [20, 20], [15, 5]]})", "props[1]",
         "convex"},
        {R"({"kind": "polygon", "at": [50, 50], "corners": [[0, 0], [20, 2], [40, 0]]})", "props[1]", "thick"},
        {R"({"kind": "polygon", "at": [50, 50], "corners": [[0, 0], [9, 0], [20, 0], [9, 20]]})", "props[1]",
         "in a line"},
        {R"({"kind": "hinge", "at": [0, 0], "prop": "grate"})", "props[1].prop", "Did you mean 'crate'?"},
        {R"({"kind": "rope_joint", "at": [0, 0], "prop": "crate", "to": "x"})", "props[1].to", "a solid prop"},
        {R"({"kind": "hinge", "at": [0, 0], "prop": "crate", "to": "crate"})", "props[1]", "itself"},
    });
    CHECK_THROWS_WITH(with_props(Room{}, "[" + good + "," + entry + "]"), says({"level.json: ", "'" + place, cure}));
}

TEST_CASE("the limits on props are met, and the first past one is named") {
    const std::string crate = R"({"kind": "crate", "at": [50, 50], "size": [8, 8], "mass": 0.05})";
    const std::string chain = R"({"kind": "chain", "at": [50, 50], "length": 8})";
    CHECK(Props{with_props(Room{}, repeated(crate, 256))}.all().size() == 256);
    CHECK_THROWS_WITH(with_props(Room{}, repeated(crate, 257)), says({"props[256]", "256 solid props"}));
    CHECK_THROWS_WITH(with_props(Room{}, repeated(chain, 4097)), says({"props[4096]", "4096 items"}));
    const std::string hinges = repeated(R"({"kind": "hinge", "at": [50, 50], "prop": "a"})", 513);
    CHECK_THROWS_WITH(
        with_props(Room{}, R"([{"kind": "circle", "name": "a", "at": [50, 50], "radius": 5},)" + hinges.substr(1)),
        says({"props[513]", "512 joints"}));

    const TempFolder folder;
    const auto level = write_level(folder, R"({"kind": "crate"})");
    const ProcessResult result = run_steeple({"run", level, "--inputs", write_file(folder / "a.tas", "1")});
    CHECK(result.status == 2);
    CHECK_THAT(result.err, says({(level / "level.json").string(), "a list"}));
}

TEST_CASE("bad numbers from code never reach Box2D") {
    World world = Room{}.world();
    const Props props{world};
    const std::uint64_t before = world.hash();
    CHECK_THROWS_WITH(props.create({}, {}), says({"radius", "from 3 to 240"}));
    CHECK_THROWS_WITH(props.create({.corners = std::vector<Vec2>(9)}, {}), says({"corners", "from 3 to 8"}));
    CHECK_THROWS_WITH(props.create(PropShape::circle(8), {.angle = NAN}), says({"angle"}));
    CHECK_THROWS_WITH(props.join(Hinge{}), says({"no prop"}));
    CHECK_THROWS_WITH(props.join(Hinge{.prop = world.player()}), says({"is not a prop"}));
    CHECK_THROWS_WITH(props.add({.length = NAN}), says({"length"}));
    CHECK_THROWS(Props{world.local()}.create(PropShape::circle(8), {}));
    CHECK(world.hash() == before);

    const auto ball = props.create(PropShape::circle(8), {.position = {100, 100}}, "ball");
    CHECK_THROWS_WITH(ball->apply_impulse({INFINITY, 0}), says({"finite"}));
    ball->field<float>("mass") = 0;
    world.tick();
    CHECK_FALSE(ball->enabled());
    CHECK_THAT(world.take_reports().at(0), says({"'ball' was switched off", "mass"}));
}

} // namespace steeple::test::prop_laws_test
