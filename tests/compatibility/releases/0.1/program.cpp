// A program written against 0.1.0. It prints what it finds, and program.txt has what it printed with that release.
// Usage: program STORED MODS. It changes STORED, so give it a copy, and it needs a display.
#include <steeple/frontend.hpp>
#include <steeple/input.hpp>
#include <steeple/items.hpp>
#include <steeple/level_tools.hpp>
#include <steeple/level_watcher.hpp>
#include <steeple/presentation.hpp>
#include <steeple/props.hpp>
#include <steeple/settings.hpp>
#include <steeple/solver.hpp>
#include <steeple/steeple.hpp>

#include <csignal>
#include <iomanip>
#include <iostream>

using namespace steeple;
using namespace steeple::nodes;
namespace fs = std::filesystem;

namespace {

template <class... Parts>
void print(const Parts&... parts) {
    const char* gap = "";
    ((std::cout << std::exchange(gap, " ") << std::setprecision(9) << parts), ...);
    std::cout << '\n';
}

void print_player(const char* title, const World& world) {
    const Body& body = world.player()->body();
    const steeple_progress& progress = world.player()->progress();
    print(title, "tick", world.ticks(), "at", body.position.x, body.position.y, "moving", body.velocity.x + 0.0F,
          body.velocity.y + 0.0F, "screen", body.screen, "grounded", body.grounded, "jumps", progress.jumps, "won",
          progress.won);
    for (const Item& item : Items{world}.list()) print(" item", item.name, item.count);
}

void print_marks(const Session& session) {
    const Marks marks = session.marks();
    print(" practised", marks.practised, "assisted", marks.assisted, "rule_modded", marks.rule_modded);
}

void run_inputs(World& world, const InputFile& inputs) {
    for (const InputSpan& span : inputs.spans)
        for (std::int64_t tick = 0; tick < span.ticks; ++tick) apply(world, span.input);
}

// What the release stored

void open_levels(const fs::path& stored) {
    for (const char* name : {"text", "strip", "grid", "published"}) {
        const Level level = load_level(stored / "levels" / name);
        print("level", name, std::quoted(level.title), "screens", level.screen_count(), "tiles",
              std::ranges::count_if(level.tiles, [](MapTile tile) { return !tile.empty(); }), "start", level.start.x,
              level.start.y);
        for (const Goal& goal : level.goals) print(" goal", goal.screen, goal.box.x, goal.box.y, goal.box.width);
        for (const Area& area : level.areas) print(" area", std::quoted(area.name), area.first_screen);
        World world{level};
        run_inputs(world, load_inputs(stored / "typed.tas"));
        print_player(" after typed.tas", world);
    }
}

void resume_save(const fs::path& stored, const fs::path& mods) {
    const fs::path data = stored / "data";
    const LoadedMods loaded = load_mods({{mods}}, load_mod_choices(data));
    for (const ModStatus& mod : loaded.statuses) print("mod", mod.id, mod.version, mod.state == ModState::loaded);
    Session session{load_level(stored / "levels" / "text"), {{loaded.code}, data}};
    print_player("resumed", session.world());
    print_marks(session);
    print(" runs", session.statistics().runs, "ticks played", session.statistics().ticks_played);
    print(" dash.speed", Settings{session.world()}.get("dash.speed"));
    for (const ModButton& button : Input{session.world()}.buttons()) print(" button", button.name, button.key);
    session.tick();
    session.tick({.buttons = {.jump = true}});
    print_player("second jump", session.world());
    for (int tick = 0; tick < 120; ++tick) session.frame();
    print_player("landed", session.world());
    print(" line", filter_line(session.world(), {"Feathers"})->text);
    for (const DrawnLayer& layer : draw_frame(session.world(), 0).layers)
        if (layer.name == "pouch.count") print(" layer", std::get<figure::Text>(layer.figures.at(0)).text);
    session.seek(100);
    print_player("before the save", session.world());
}

void open_record(const fs::path& stored) {
    Session session{load_level(stored / "levels" / "strip"), {.data = stored / "data"}};
    print("record", session.best_ticks().value(), "wins", session.statistics().wins);
    for (const Split& split : session.splits()) print(" split", std::quoted(split.area), split.best.value());
    for (const std::int64_t tick : {0, 50, 150, 100000}) {
        const Ghost ghost = session.ghost(tick).value();
        print(" ghost", tick, ghost.position.x, ghost.position.y, ghost.screen, static_cast<int>(ghost.pose));
    }
}

void play_replays(const fs::path& stored, const fs::path& mods) {
    const std::vector<ModCode> all = load_mods({{mods}}).code;
    for (const std::string name : {"plain", "mods", "props", "props_and_mods"}) {
        const auto level = std::make_shared<const Level>(
            load_level(stored / "levels" / (name.starts_with("props") ? "props" : "text")));
        const WorldOptions options{name.ends_with("mods") ? all : std::vector<ModCode>{}};
        const fs::path file = stored / "replays" / (name + ".tas");
        Session session{level, {options}};
        session.play(file);
        while (session.tick()) {
        }
        print_player(name.c_str(), session.world());
        for (const Ref<Prop>& prop : Props{session.world()}.all())
            print(" prop", std::lround(prop->motion().position.x), std::lround(prop->motion().position.y));
        print(" in step", !session.desync(), "verified", !verify(level, options, load_inputs(file)).divergence);
    }
}

// The interface

struct Glide : BodyBehaviour {
    State<std::int32_t> fuel{*this, "fuel", 30};
    Tunable speed{*this, "own.glide"};

    Flow execute(BehaviourContext& context) override {
        Body& body = context.body();
        if (body.velocity.y > *speed && *fuel > 0) {
            body.velocity.y = *speed;
            --*fuel;
        }
        return Flow::proceed;
    }
};

struct Spring : BlockBehaviour {
    BlockRef spring{*this, "own.spring"};

    void after_move(BehaviourContext& context) override {
        if (!context.body().grounded || !spring.in(context.collisions().pre_resolution)) return;
        context.body().velocity.y = -5;
        context.body().grounded = false;
        Items{world()}.add("own.bounce");
    }
};

struct Rules : Mod {
    void setup() override {
        world().tunables().declare({"own.glide", 1, "How fast a glide sinks", 0, 10});
        world().terrain().define_block({"own.spring", {255, 96, 160}, trait::solid});
        world().terrain().add_behaviour<Spring>("own.spring");
        world().player()->get<BodyComp>()->register_after<Glide>("apply_gravity", "own.glide");
    }
};

void use_world() {
    std::string map = "[legend]\ns = own.spring\n[map]\n";
    for (int row = 0; row < screen_rows; ++row) map += std::string(screen_columns, row < 41 ? '.' : 's') + '\n';
    const auto level = std::make_shared<const Level>(parse_level_text(map));
    const WorldOptions options{.mods = {mod_from_class<Rules>({.id = "own"})}, .tunables = {{"own.glide", 2}}};
    World world{level, options};
    run_inputs(world, parse_inputs("30,R\n"));
    const Snapshot snapshot = world.snapshot();
    World fork = world.fork(), loaded{level, options};
    print("lost in loading", loaded.load_state(world.save_state()).size());
    for (World* each : {&world, &fork, &loaded}) run_inputs(*each, parse_inputs("70\n"));
    print_player("own rules", world);
    print(" alike", world.hash() == fork.hash(), world.hash() == loaded.hash());
    world.restore(snapshot);
    std::cout << trace_header << trace_row(world);
    try {
        world.tunables().set("own.glide", 11);
    } catch (const Error&) {
        print(" refused, and still", world.tunables().get("own.glide"));
    }
}

struct Score : LogicBehaviour<int> {
    static constexpr auto kind = "own.score";
};

struct ScoreKeys : InputBehaviour {
    static constexpr auto kind = "own.score_keys";
    void update(float /*step*/) override {
        if (!world().buttons().jump) return;
        logic<Score>()->data() += 10;
        logic<Score>()->notify_data_changed();
    }
};

struct ScoreBoard : OutputBehaviour {
    static constexpr auto kind = "own.score_board";
    Observer<Score> score{*this, [](int points) { print(" score", points); }};
};

struct Say : Leaf {
    static constexpr auto kind = "own.say";
    Status tick() override {
        print(" tick", world().ticks(), argument(0).text());
        return Status::success;
    }
};

struct Stroll : Act {
    Outcome tick() override {
        entity()->set_position(entity()->position() + Vec2{1, 0});
        return Outcome::pending;
    }
};

struct Bow : Act {
    State<int> spent{*this, "spent"};
    void setup() override { block(act("stroll")); }
    Outcome tick() override { return ++*spent < 2 ? Outcome::pending : Outcome::success; }
};

void use_behaviours() {
    print("behaviours");
    World world;
    const auto entity = world.entities().spawn("juggler");
    entity->add<Score>();
    entity->add<ScoreKeys>();
    entity->add<ScoreBoard>();
    const auto theater = entity->add<Theater>();
    const auto stroll = theater->add<Stroll>("stroll");
    const auto bow = theater->add<Bow>("bow");
    const auto is_third = [](const Leaf& it) { return it.world().ticks() == 3; };
    add_tree(entity, sequence(condition("own.is_third", is_third), leaf<Say>("tree")));
    const std::vector<Action> actions{{.name = "main", .plan = repeat(forever, seq(leaf<Say>("patrol"), wait(4)))},
                                      {.name = "talk", .plan = seq(leaf<Say>("talk"), wait(2))}};
    const auto actor = make_actor(world, "guard", actions, world.entities().spawn());
    world.tasks().assemble(seq(wait(2), leaf<Say>("graph")));
    world.events().on("own.hears", "own.gong", [](const Event& event) { print(" gong", event.value); });

    stroll->perform();
    for (int tick = 0; tick < 4; ++tick) world.tick({.jump = tick == 1});
    bow->perform();
    print(" blocked", stroll->perform() == Refusal::blocked);
    actor->request(5, "talk");
    world.events().emit("own.gong", {}, 2.5);
    for (int tick = 0; tick < 8; ++tick) world.tick();
    print(" strolled", entity->position().x, "bowing", bow->ongoing());
}

void use_tools(const fs::path& stored) {
    const fs::path made = stored / "made";
    print("created", create_level(made, MapFormat::text, 2).screens);
    print(" converted", convert_level(made, stored / "converted", {.format = MapFormat::strip}).screens);
    print(" mistakes", check_level(stored / "converted").mistakes.size());
    const World world{load_level(made)};
    const Solution solution = solve(world, {.threads = 1});
    save_route(solution, stored / "route.tas");
    World follower = world.fork();
    run_inputs(follower, load_inputs(stored / "route.tas"));
    print(" solved", solution.verdict == SolveVerdict::solved, "and won", follower.player()->progress().won);
    save_screenshot(follower, stored / "won.png");
    print(" picture", fs::file_size(stored / "won.png") > 1000, "assets", fs::is_directory(sample_level_folder()));

    Session session{load_level(made)};
    LevelWatcher watcher{made};
    for (int tick = 0; tick < 20; ++tick) session.frame({.right = true});
    session.save_slot(3);
    session.rewind(5);
    session.set_tunable("gravity", 0.5F);
    print(" slot", session.load_slot(3));
    print(" level's error", std::quoted(watcher.error()));
    print_player(" practice", session.world());
    print_marks(session);
}

/// Ends `play` as Ctrl-C does, when the jump lands.
struct Curtain : Mod {
    void setup() override { listen(event::land); }
    void on_event(const Event& /*land*/) override {
        static bool has_fallen = false; // the inspector runs ticks again, and a second Ctrl-C ends the process
        if (world().ticks() > 60 && !std::exchange(has_fallen, true)) std::raise(SIGINT);
    }
};

void use_window(const fs::path& stored) {
    require_display();
    Session session{load_level(stored / "levels" / "text"),
                    {{{mod_from_class<Curtain>({.id = "curtain", .category = ModCategory::observer})}}}};
    session.play(parse_inputs("10\n20,R,J\n200\n"));
    play(session, {.scale = 1, .practice = true, .inspector = true, .muted = true});
    const Body& body = session.world().player()->body();
    print("played to", body.position.y, "jumps", session.world().player()->progress().jumps);
}

} // namespace

int main(int count, char** words) try {
    if (count != 3) throw Error{"give the stored files' folder and the mods' folder"};
    open_levels(words[1]);
    resume_save(words[1], words[2]);
    open_record(words[1]);
    play_replays(words[1], words[2]);
    use_world();
    use_behaviours();
    use_tools(words[1]);
    use_window(words[1]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
