#include "session/session_tools.hpp"
#include "support/callback.hpp"
#include "support/files.hpp"
#include "support/paths.hpp"
#include "support/room.hpp"
#include "support/says.hpp"

#include <steeple/colliders.hpp>
#include <steeple/futures.hpp>
#include <steeple/outside.hpp>
#include <steeple/overrides.hpp>
#include <steeple/presentation.hpp>
#include <steeple/props.hpp>
#include <steeple/session.hpp>
#include <steeple/session_events.hpp>
#include <steeple/steeple.hpp>
#include <steeple/tick_events.hpp>

#include <catch2/catch.hpp>
#include <fmt/format.h>

namespace steeple::test::outside_test {

namespace {

/// Does `deed` as its setup.
struct Doer : Mod {
    static inline Callback<void, const WorldView&> deed;
    void setup() override { deed(world()); }
};
WorldOptions doing(Callback<void, const WorldView&> deed, ModCategory category = ModCategory::observer) {
    Doer::deed = std::move(deed);
    return {.mods = {mod_from_class<Doer>({.id = "doer", .category = category})}};
}
std::vector<std::string> heard;
void jump(Session& session) {
    for (int i = 0; i < 80; ++i) session.tick({{.jump = i < 10}});
}

} // namespace

TEST_CASE("an observer can tell the live run from a rewind, practice and playback, and hears of each") {
    heard.clear();
    Session session{Room{}.level,
                    {.world = doing([](const WorldView& world) {
                         world.events().on("doer.ear", any_event, [](const Event& event) {
                             const RunMode mode = Outside{event.world()}.run_mode();
                             if (mode != RunMode::unseen &&
                                 (event.is(event::jump) || event.is(event::restored) || event.is(event::replaced)))
                                 heard.push_back(fmt::format("{} {}", event.name.text, detail::raw(mode)));
                         });
                     })}};
    jump(session);
    session.rewind(5);
    session.practise();
    jump(session);
    session.play(parse_inputs("10,J\n70"));
    jump(session);
    session.stop_playing();
    session.tick();
    CHECK(heard == std::vector<std::string>{"jump 1", "restored 1", "replaced 2", "jump 2", "replaced 3", "jump 3",
                                            "replaced 1"});
}

TEST_CASE("a look-ahead runs no observer") {
    heard.clear();
    World world = Room{}.world(doing([](const WorldView& its) {
        its.events().on("doer.ear", event::tick_end, [](const Event&) { heard.emplace_back("tick"); });
    }));
    const auto future = Futures{world}.sync();
    CHECK((future->tick() && future->ticks() == 1 && heard.empty()));
    world.tick();
    CHECK(heard.size() == 1);
}

TEST_CASE("the simulation cannot read what no replay holds") {
    World world = Room{}.world(doing(
        [](const WorldView& its) {
            its.events().on("doer.ear", event::tick_end,
                            [](const Event& event) { static_cast<void>(Outside{event.world()}.recall("key")); });
        },
        ModCategory::rules));
    CHECK_THROWS_WITH(world.tick(), says({"mod 'doer'", "cannot read its store", "post an event"}));
}

TEST_CASE("a mod's store and log last, and a damaged store is kept") {
    const TempFolder data;
    const auto visit = [&] {
        Session session{Room{}.level,
                        {.world = doing([](const WorldView& world) {
                             Outside{world}.log("set\x1b up");
                             world.events().on("doer.ear", event::session_start, [](const Event& event) {
                                 const Outside outside{event.world()};
                                 outside.remember("visits", outside.recall("visits").value_or("") + "é");
                                 CHECK_THROWS_WITH(outside.remember("big", std::string(300000, 'x')),
                                                   says({"256 KiB"}));
                                 CHECK(std::filesystem::is_directory(*outside.folder()));
                             });
                         }),
                         .data = data.path()}};
        return session.take_messages();
    };
    visit();
    visit();
    CHECK_THAT(read_file(data / "storage/doer/store.json"), Catch::Contains("\"éé\""));
    CHECK_THAT(read_file(data / "mods.log"), Catch::StartsWith("0 [doer] set") && !Catch::Contains("\x1b"));
    write_file(data / "storage/doer/store.json", "{oops");
    CHECK_THAT(visit().at(0), says({"store.json", "store.damaged-1.json"}));
    CHECK(read_file(data / "storage/doer/store.damaged-1.json") == "{oops");
}

TEST_CASE("a named slot lasts across sessions, is loaded as practice, and can be rewound") {
    const TempFolder data;
    std::uint64_t hash = 0;
    {
        Session session{Room{}.level, {.data = data.path()}};
        jump(session);
        host::save_named(session, "../före");
        hash = session.world().hash();
        jump(session);
        CHECK_THROWS_WITH(host::save_named(session, ""), says({"1 to 64"}));
    }
    Session session{Room{}.level, {.data = data.path()}};
    CHECK(host::named_slots(session) == std::vector<std::string>{"../före"});
    CHECK_FALSE(host::load_named(session, "other"));
    REQUIRE(host::load_named(session, "../före"));
    CHECK((session.world().hash() == hash && session.practising() && session.marks().practised));
    session.seek(5);
    CHECK(session.world().ticks() == 5);
    session.stop_playing();
    CHECK((session.world().ticks() == 160 && !session.marks().any()));
}

TEST_CASE("a mod reads the level's words and files, and nothing beside them") {
    const TempFolder folder;
    Room room;
    room.level.title = "Attic";
    room.level.areas = {{"Loft", 0, 0}};
    room.level.source = write_file(folder / "level/level.txt", "");
    write_file(folder / "level/Notes.txt", "up");
    write_file(folder / "secret", "");
    std::filesystem::create_symlink(folder / "secret", folder / "level/link");
    std::filesystem::copy(source_dir() / "assets/icon.png", folder / "level");
    const World world = room.world();
    const Terrain terrain = world.terrain();
    CHECK((terrain.title() == "Attic" && terrain.areas().at(0).name == std::string{"Loft"}));
    CHECK(terrain.file("notes.txt") == "up");
    for (const std::string& name :
         {std::string{"../secret"}, std::string{"link"}, (folder / "secret").string(), std::string{"."}})
        CHECK_FALSE(terrain.file(name));
    CHECK(terrain.picture("icon.png").width == 64);
    CHECK_THROWS_WITH(terrain.picture("none.png"), says({"none.png", "level's folder"}));
}

TEST_CASE("a slope can be turned, and then stops a body") {
    const Room room = Room{}.tile(80, 80, paint::slope);
    const World world =
        room.world(doing([](const WorldView& its) { its.terrain().face_slope(10, 10, 1, -1); }, ModCategory::blocks));
    CHECK_FALSE(room.world().terrain().query({80, 86, 2, 2}, 0).blocked);
    CHECK(world.fork().terrain().query({80, 86, 2, 2}, 0).blocked);
    CHECK_FALSE(world.terrain().query({86, 80, 2, 2}, 0).blocked);
    CHECK_THROWS_WITH(world.terrain().face_slope(0, 0, 1, 1), says({"no slope"}));
}

TEST_CASE("a freeze stops the clock and the props") {
    World world = Room{}.world();
    const auto crate = Props{world}.create(PropShape::box(20, 20), {.position = {100, 100}});
    const auto freeze = Overrides{world}.freeze();
    hold(world, {}, 5);
    CHECK((world.clock() == 0 && crate->motion().position.y == 100));
    freeze->destroy();
    hold(world, {}, 5);
    CHECK(crate->motion().position.y > 100);
}

TEST_CASE("a layer can move the stock layers, and learn of a flip") {
    const World world = Room{}.world(doing([](const WorldView& its) {
        Drawing{its}.add_layer({"doer.layer"}, Space::world, [](const Frame& frame) {
            frame.move_layer({.name = "player", .before = "terrain"});
            frame.flip_view(Flip::y);
            if (frame.view_flips() == Flip::y) frame.move_layer({.name = "backdrop", .after = "player"});
        });
    }));
    CHECK(draw_frame(world, 0).layers[1].name == "player");
    CHECK(draw_frame(world, 0).layers[1].name == "backdrop");
}

} // namespace steeple::test::outside_test
