// Mods' buttons, filters and outside events, in worlds, files and sessions; and the sample that uses them.
#include "scripted_mod.hpp"
#include "support/files.hpp"
#include "support/paths.hpp"
#include "support/room.hpp"
#include "support/says.hpp"

#include <steeple/input.hpp>
#include <steeple/items.hpp>
#include <steeple/presentation.hpp>
#include <steeple/session_events.hpp>
#include <steeple/settings.hpp>

#include <thread>

namespace steeple::test::input_test {
using Lines = std::vector<std::string>;

namespace {

ModCode dash() {
    const LoadedMods samples = load_mods({{binary_dir() / "mods"}});
    const auto found =
        std::find_if(samples.code.begin(), samples.code.end(), [](auto& it) { return it.id() == "dash"; });
    REQUIRE(found != samples.code.end());
    return *found;
}

ModCode horn() {
    return scripted("horn", [](WorldView world) { Input{world}.declare({"honk"}); });
}

/// Counts each outside event "chat.give" as the item that its text names.
ModCode chat() {
    return scripted("chat", [](WorldView world) {
        world.events().on("chat.ear", "chat.give", [](const Event& it) {
            Items{it.world()}.add(Input{it.world()}.event_text(), static_cast<std::int32_t>(it.value));
        });
    });
}

ModCode map() {
    const auto setup = [](WorldView world) {
        Input{world}.declare({"map", "Show the map", "m"});
        Settings{world}.declare({.name = "map.size", .type = SettingType::choice, .choices = {"small", "large"}});
    };
    return scripted("map", setup, ModCategory::observer);
}

float x_after(const std::string& inputs, const WorldOptions& options) {
    Session session{Room{}.level, {.world = options}};
    session.play(parse_inputs(inputs));
    while (session.tick()) {
    }
    return session.world().player()->body().position.x;
}

/// Notes each session's event, with the number of runs that it tells of.
template <class Base>
class Ear final : public Base {
public:
    explicit Ear(Lines* heard) : heard_{heard} {}
    void on_event(const Event& event) override {
        if (event.data != nullptr)
            heard_->push_back(event.name.text +
                              std::to_string(static_cast<const steeple_statistics*>(event.data)->runs));
    }

private:
    Lines* heard_;
};

} // namespace

TEST_CASE("filters run in order on the buttons, after they are recorded") {
    const WorldOptions options{.mods = {scripted("mirror", [](WorldView world) {
                                   const Input input{world};
                                   input.add_filter("mirror.hop", 5, [](WorldView, Buttons& it) { it.jump = it.left; });
                                   input.add_filter("mirror.b", 1, [](WorldView, Buttons& it) { it.left = it.up; });
                                   input.add_filter("mirror.a", 1, [](WorldView, Buttons& it) { it.up = it.right; });
                               })}};
    World world{options};
    const Snapshot start = world.snapshot();
    const auto stopper = Input{world}.add_filter("test.stop", 0, [](WorldView, Buttons& it) { it = {}; });
    world.tick({.right = true});
    CHECK(world.buttons() == Buttons{});
    stopper->destroy();

    World fork = world.fork();
    World loaded{options};
    loaded.load_state(world.save_state());
    world.restore(start);
    for (World* each : {&world, &fork, &loaded}) {
        each->tick({.right = true});
        CHECK(each->buttons() == Buttons{true, true, true, false, true});
        CHECK(each->last_input() == Buttons{.right = true});
    }
}

TEST_CASE("buttons are listed and rebound, and an observer's takes no bit") {
    const World world{WorldOptions{.mods = {map(), horn(), dash()}}};
    const Input input{world};
    input.bind("dash", "leftshift");
    const std::vector<ModButton> all = Input{world.fork()}.buttons();
    REQUIRE(all.size() == 3);
    CHECK(std::tie(all[0].label, all[0].key, all[0].mask) == std::tuple{"Show the map", "M", 0U});
    CHECK(std::tie(all[2].owner, all[2].default_key, all[2].key, all[2].mask) ==
          std::tuple{"dash", "X", "LeftShift", 2U});
    input.hold("map", true);
    CHECK(Input{world.local()}.held("map"));
    CHECK_FALSE(input.held("map"));

    CHECK_THROWS_WITH(input.bind("dash", "Shift"), says({"'Shift'", "LeftShift"}));
    CHECK_THROWS_WITH(input.held("dahs"), says({"'dash'?"}));
    CHECK_THROWS_WITH(input.declare({"honk"}), says({"already declared by 'horn'"}));
    CHECK_THROWS_WITH(input.declare({"Two words"}), says({"lower-case"}));
    for (int i = 2; i < 32; ++i) input.declare({"more" + std::to_string(i)});
    CHECK_THROWS_WITH(input.declare({"last"}), says({"limit of 32"}));
}

TEST_CASE("input files hold mods' buttons and outside events by name") {
    const InputFile file = parse_inputs("2, r, +Honk + dash j\n1,+dash,+dash\n"
                                        "! Chat.Give, +2.5, \"é # %22x%22 //\" # a note\n!chat.ping\n3,L\n");
    const std::string text = format_inputs(file);
    CHECK(text == "   2,R,J,+dash,+honk\n   1\n!chat.give,2.5,\"é # %22x%22 //\"\n!chat.ping,0\n   1,L\n   2,L\n");
    CHECK(file.spans.at(2).input.events.at(0) == OutsideEvent{"chat.give", 2.5, "é # \"x\" //"});
    CHECK(format_inputs(parse_inputs(text)) == text);

    CHECK_THROWS_WITH(parse_inputs("1\n5,L+J"), says({"line 2", "mod's button"}));
    CHECK_THROWS_WITH(parse_inputs("5,+"), says({"mod's button"}));
    CHECK_THROWS_WITH(parse_inputs("!respawn\n1"), says({"line 1", "with a dot"}));
    CHECK_THROWS_WITH(parse_inputs("!a.b,1,text\n1"), says({"not an outside event"}));
    CHECK_THROWS_WITH(parse_inputs("!a.b,1,\"text\n1"), says({"not an outside event"}));
    CHECK_THROWS_WITH(parse_inputs("!a.b,inf\n1"), says({"finite"}));
    CHECK_THROWS_WITH(parse_inputs("1\n!a.b"), says({"no tick follows"}));
}

TEST_CASE("a dash blocks walking, once for each press") {
    const WorldOptions options{.mods = {dash()}};
    CHECK(x_after("1,+dash\n11,L\n1", options) == 231 + 12 * 5);
    CHECK(x_after("40,+dash", options) == 231 + 12 * 5);
    CHECK(x_after("1,L,+dash\n30", {.mods = {dash()}, .tunables = {{"dash.speed", 2}}}) == 231 - 12 * 2);
    CHECK(x_after("2,+dash\n10,J", options) == 231 + 2 * 5);
    CHECK(x_after("20,R\n20,L,J\n60", options) == x_after("20,R\n20,L,J\n60", {}));
    const auto level = std::make_shared<const Level>(Room{}.level);
    CHECK_FALSE(verify(level, options, parse_inputs("5,+dash\n40,L\n9,L,+dash\n20,J\n60,+dash")).divergence);
}

TEST_CASE("a replay presses the same button under other mods, and names one that is absent") {
    const TempFolder data;
    Session session{Room{}.level, {{.mods = {dash()}}, data.path()}};
    session.tick({{.extra = Input{session.world()}.mask("dash") | 64U}});
    for (int i = 0; i < 20; ++i) session.tick();
    session.flush();
    const std::string replay = read_file(session.replay_path());
    CHECK(x_after(replay, {.mods = {horn(), dash()}}) == 231 + 12 * 5);
    CHECK_FALSE(verify(session.world().level(), {.mods = {map(), dash()}}, parse_inputs(replay)).divergence);

    session.play(parse_inputs("1,+dahs"));
    CHECK_THAT(session.take_messages().at(0), says({"'+dahs'", "'dash'?"}));
}

TEST_CASE("outside events from other threads are recorded, and repeated by seeks, saves and replays") {
    const TempFolder data;
    const SessionOptions options{{.mods = {chat()}}, data.path()};
    const std::vector<Item> all{{"a \"#1\"\n", 200}, {"b", 100}};
    std::uint64_t hash = 0;
    {
        Session session{Room{}.level, options};
        const Input input{session.world()};
        std::jthread by_program{[&] {
            for (int i = 0; i < 100; ++i) session.post({"chat.give", 2, all[0].name});
        }};
        std::jthread by_mod{[&] {
            for (int i = 0; i < 100; ++i) (void)input.post("chat.give", 1, "b");
        }};
        for (int i = 0; i < 100; ++i) session.tick();
        by_program.join();
        by_mod.join();
        session.tick();
        CHECK(Items{session.world()}.list() == all);
        hash = session.world().hash();
        session.seek(0);
        CHECK(Items{session.world()}.list().empty());
        session.seek(101);
        CHECK(session.world().hash() == hash);
    }
    Session resumed{Room{}.level, options};
    resumed.seek(0);
    resumed.seek(101);
    CHECK(resumed.world().hash() == hash);
    const InputFile replay = load_inputs(resumed.replay_path());
    const Verification result = verify(resumed.world().level(), options.world, replay);
    CHECK((result.hashes > 0 && !result.divergence));

    resumed.play(replay);
    CHECK(Input{resumed.world()}.post("chat.give", 1, "dropped"));
    while (resumed.tick()) {
    }
    CHECK(resumed.world().hash() == hash);
}

TEST_CASE("another thread may post while a layer is drawn, and the layer may not") {
    const auto chat = scripted("chat", [](WorldView world) {
        Drawing{world}.add_layer({.name = "chat.layer"}, Space::screen, [](const Frame& frame) {
            const Input input{frame.world()};
            std::jthread{[&] { (void)input.post("chat.from_thread"); }}.join();
            (void)input.post("chat.from_layer");
        });
    });
    World world{Room{}.level, {.mods = {chat}}};
    draw_frame(world, 0);
    world.tick();
    CHECK(last_tick_input(world).events == std::vector<OutsideEvent>{{"chat.from_thread"}});
}

TEST_CASE("a post is refused if it is malformed, an observer's, or past the limit") {
    const auto spy = scripted(
        "spy", [](WorldView world) { CHECK_FALSE(Input{world}.post("chat.give")); }, ModCategory::observer);
    World world{WorldOptions{.mods = {spy}}};
    const Input input{world};
    CHECK_FALSE(input.post("respawn"));
    CHECK_FALSE(input.post("a.b", 0, std::string(4097, 'x')));
    int taken = 0;
    while (taken < 1000 && input.post("a.b")) ++taken;
    world.tick();
    CHECK((taken == 256 && last_tick_input(world).events.size() == 256));
    world.tick();
    CHECK(last_tick_input(world).events.empty());
}

TEST_CASE("settings and keys are remembered, and a run keeps those that it was played with") {
    const TempFolder data;
    const SessionOptions options{{.mods = {dash(), map()}}, data.path()};
    const auto speed = [](const Session& session) { return Settings{session.world()}.get("dash.speed"); };
    {
        Session session{Room{}.level, options};
        session.set_setting("map.size", 1);
        session.bind_button("dash", "z");
        CHECK_FALSE(session.marks().assisted);
        session.tick();
        session.set_setting("dash.speed", 3.1F);
        session.tick();
        CHECK_THROWS_WITH(session.set_setting("dash.speed", 9), says({"from 2 to 8"}));
        session.seek(0);
        CHECK(speed(session) == 5);
        session.new_run();
        session.tick({.mod_buttons = {"dash"}});
        session.tick();
    }
    CHECK_THAT(read_file(data / "settings/map.json"), Catch::Contains(R"("map.size": "large")"));
    write_file(data / "settings/dash.json",
               R"({"settings": {"dash.speed": 7, "dash.ticks": "x"}, "keys": {"dash": "Z"}})");

    Session session{Room{}.level, options};
    CHECK_THAT(session.take_messages().at(0), says({"dash.json", "dash.ticks", "default"}));
    CHECK((session.world().ticks() == 2 && speed(session) == 3.1F));
    const InputFile replay = load_inputs(session.replay_path());
    CHECK_FALSE(verify(session.world().level(), options.world, replay).divergence);
    session.new_run();
    CHECK(speed(session) == 7);
    CHECK(Settings{session.world()}.get("map.size") == 1);
    CHECK(Input{session.world()}.buttons().at(0).key == "Z");
    session.play(replay);
    CHECK(speed(session) == 3.1F);
    session.play(parse_inputs("1"));
    CHECK(speed(session) == 5);
}

TEST_CASE("a damaged file of settings is named and left as it is") {
    const TempFolder data;
    const auto file = write_file(data / "settings/dash.json", "{\"settings\": ");
    Session session{Room{}.level, {{.mods = {dash()}}, data.path()}};
    session.set_setting("dash.speed", 3);
    const Lines messages = session.take_messages();
    CHECK_THAT(messages.at(0), says({"dash.json", "line 1", "default settings"}));
    CHECK_THAT(messages.at(1), says({"dash.json", "only until"}));
    CHECK(read_file(file) == "{\"settings\": ");
}

TEST_CASE("a session's events reach observers and outputs, and never the simulation") {
    static Lines observed, shown, simulated;
    const auto observer = [](WorldView world) {
        world.define_as<Ear<Listener>>("observer.ear", &observed);
        detail::create<Object>(world.c_world(), "observer.ear", {})->listen(any_event);
    };
    const auto rules = [](WorldView world) {
        world.define_as<Ear<Listener>>("rules.ear", &simulated);
        detail::create<Object>(world.c_world(), "rules.ear", {})->listen(any_event);
        world.define_as<Ear<OutputBehaviour>>("rules.output", &shown);
        detail::create<Object>(world.c_world(), "rules.output", world.player())->listen(event::pause);
    };
    {
        Session session{Room{}.level,
                        {{.mods = {scripted("observer", observer, ModCategory::observer), scripted("rules", rules)}}}};
        session.tick();
        for (const bool paused : {true, true, false}) session.set_paused(paused);
        session.new_run();
    }
    CHECK(observed == Lines{"session_start0", "pause1", "resume1", "give_up1", "level_end1", "unload1", "replaced1",
                            "new_run1", "level_end1", "unload1"});
    CHECK(shown == Lines{"pause1"});
    CHECK(simulated.empty());
}

TEST_CASE("what a listener does to the simulation on a session's event is undone") {
    Session session{Room{}.level};
    session.world().local().events().on("test.cheat", event::pause,
                                        [](const Event& it) { Items{it.world()}.add("coins"); });
    session.set_paused(true);
    CHECK(Items{session.world()}.list().empty());
    CHECK_THAT(session.take_messages().at(0), says({"'pause'", "undone"}));
}

} // namespace steeple::test::input_test
