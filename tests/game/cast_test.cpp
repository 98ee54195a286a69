#include "cast/cast.hpp"
#include "support/one_of.hpp"
#include "support/paths.hpp"
#include "support/process.hpp"
#include "support/room.hpp"
#include "support/says.hpp"
#include "support/text_map.hpp"

#include <steeple/mod_watcher.hpp>
#include <steeple/paths.hpp>
#include <steeple/presentation.hpp>
#include <steeple/verify.hpp>

#include <fmt/format.h>

#include <set>

namespace steeple::test::cast_test {
using Catch::Contains;
namespace fs = std::filesystem;

namespace {

constexpr auto guard_entry = R"({"kind": "guard", "screen": 1, "x": 100, "y": 328, "to": 160})";
constexpr auto bird_entry = R"({"kind": "bird", "screen": 1, "x": 360, "y": 328})";
constexpr auto bell_entry = R"({"kind": "bell", "screen": 1, "x": 440, "y": 328})";

std::string everyone() { return fmt::format("[{}, {}, {}]", guard_entry, bird_entry, bell_entry); }

/// Talks to the guard, jumps onto him, waits until he walks on, scares the bird, wins, and sees the ending out.
constexpr auto tour = "60,L\n2,U\n20\n@11500,20000,1\n330\n300,R\n700\n";

Level level_with(const std::string& characters, int screens = 1) {
    Level level = Room{screens}.level;
    level.goals = {{0, {430, 280, 50, 48}}};
    level.mod_data["characters"] = characters;
    return level;
}

/// A level folder like `level_with`'s, and the tour in it.
fs::path write_level(const TempFolder& folder, const std::string& characters = everyone()) {
    write_file(folder / "level/level.txt", floor_map());
    write_file(folder / "level/tour.tas", tour);
    write_file(folder / "level/level.json",
               R"({"goal": {"screen": 1, "x": 430, "y": 280, "width": 50, "height": 48}, "characters": )" + characters +
                   "}");
    return folder / "level";
}

struct Staged {
    explicit Staged(const std::string& characters = everyone(), int screens = 1)
        : world{level_with(characters, screens), {.mods = {cast::characters()}}} {
        REQUIRE(world.mod_failures().empty());
    }

    void play(int ticks, Buttons buttons = {}) {
        while (ticks-- > 0) step({buttons});
    }
    void step(const TickInput& input) {
        apply(world, input);
        for (const Sound& sound : take_sounds(world)) sounds.push_back(sound.name);
        for (const TextLine& line : take_lines(world)) lines.push_back(line);
    }
    void play(const std::string& inputs) {
        for (const InputSpan& span : parse_inputs(inputs).spans)
            for (int i = 0; i < span.ticks; ++i) step(span.input);
    }
    void put_player(float middle_x, float feet_y = 328) { world.player()->respawn({middle_x - 9, feet_y - 26}); }

    [[nodiscard]] Ref<Entity> find(const std::string& name) const { return world.local().entities().find(name); }
    [[nodiscard]] Ref<Actor> guard() const { return find("guard 0")->get<Actor>(); }
    /// As it is drawn.
    [[nodiscard]] std::vector<figure::Sprite> sprites(const std::string& layer, int screen = 0) const {
        std::vector<figure::Sprite> all;
        for (const DrawnLayer& drawn : draw_frame(world, screen).layers)
            for (const Figure& shape : drawn.figures)
                if (drawn.name == layer && std::holds_alternative<figure::Sprite>(shape))
                    all.push_back(std::get<figure::Sprite>(shape));
        return all;
    }
    [[nodiscard]] Vec2 feet(const std::string& layer, int screen = 0) const {
        const figure::Sprite sprite = sprites(layer, screen).at(0);
        return sprite.corner +
               Vec2{static_cast<float>(sprite.look.part.width) / 2, static_cast<float>(sprite.look.part.height)};
    }
    [[nodiscard]] float guard_x() const { return feet("characters.guards").x; }
    [[nodiscard]] bool bird_is_perched() const { return feet("characters.birds") == Vec2{360, 328}; }
    [[nodiscard]] std::ptrdiff_t heard(const std::string& name) const { return std::ranges::count(sounds, name); }

    World world;
    std::vector<std::string> sounds;
    std::vector<TextLine> lines;
};

struct Shouting : Mod {
    void setup() override {
        Texts{world()}.add_filter({"shouting"}, [](const WorldView&, TextLine& line) {
            line.text += "!!";
            return Verdict::keep;
        });
    }
};

} // namespace

TEST_CASE("the guard walks his beat from end to end, and no further") {
    Staged stage;
    std::vector<float> places;
    for (int i = 0; i < 120; ++i) {
        stage.play(5);
        places.push_back(stage.guard_x());
    }
    CHECK(std::ranges::max(places) == 160);
    CHECK(*std::min_element(places.begin() + 60, places.end()) == 100);
    CHECK(stage.lines.empty());
}

TEST_CASE("talking to the guard suspends his patrol, which goes on from the same place") {
    Staged stage;
    stage.play(40, {.up = true});
    stage.play(1);
    CHECK(stage.lines.empty());
    CHECK(stage.sprites("characters.guards").size() == 1);

    stage.put_player(90);
    stage.play(5);
    CHECK(stage.sprites("characters.guards").size() == 2); // the prompt
    const float stopped_at = stage.guard_x();
    stage.play(100, {.up = true});
    REQUIRE(stage.lines.size() == 1);
    CHECK(stage.lines[0].speaker == "The guard");
    CHECK(stage.heard("guard_talk") == 1);
    CHECK(stage.guard()->requests().at(1).state == RequestState::suspended);
    CHECK(stage.guard_x() == stopped_at);
    CHECK(stage.sprites("characters.guards").at(0).look.flip == Flip::x);

    stage.play(90);
    CHECK(stage.guard()->priority() == 0);
    CHECK(stage.guard_x() > stopped_at);
}

TEST_CASE("a guard says the level's lines in turn, and Up goes on to the next") {
    Staged stage{R"([{"kind": "guard", "screen": 1, "x": 220, "y": 328, "name": "Küster", "lines": ["{a} %s", "b"]}])"};
    stage.play("5\n1,U\n1\n1,U\n1\n1,U\n1\n");
    CHECK(stage.lines == std::vector<TextLine>{{"{a} %s", "Küster"}, {"b", "Küster"}, {"{a} %s", "Küster"}});
}

TEST_CASE("landing on the guard from any height interrupts even his talk, and both resume") {
    const float height = ONE_OF(290.0F, 200.0F, 31.0F, 35.0F, 39.0F);
    Staged stage{R"([{"kind": "guard", "screen": 1, "x": 220, "y": 328}])"};
    stage.play("5\n1,U\n");
    stage.put_player(224, height);
    stage.play(50);
    REQUIRE(stage.heard("guard_bonk") == 1);
    std::vector<std::string> actions;
    for (const RequestInfo& request : stage.guard()->requests()) actions.push_back(request.action);
    CHECK(actions == std::vector<std::string>{"trodden", "talk", "main"});
    stage.play(400);
    REQUIRE(stage.lines.size() == 3);
    CHECK_THAT(stage.lines[1].text, Contains("helmet"));
    CHECK_THAT(stage.lines[2].text, Contains("Where was I?"));
}

TEST_CASE("walking through the guard, or falling beside him, leaves him alone") {
    Staged stage{R"([{"kind": "guard", "screen": 1, "x": 200, "y": 328}])"};
    stage.play(60, {.left = true});
    stage.put_player(170, 200);
    stage.play(60);
    CHECK(stage.sounds.empty());
}

TEST_CASE("the bird decides by how near the player is, and how he comes") {
    Staged stage;
    bool flees = true;
    SECTION("far off") { flees = false; }
    SECTION("standing near") {
        stage.put_player(280);
        stage.play(5);
        stage.play(25, {.right = true});
        flees = false;
    }
    SECTION("in the air as near") { stage.put_player(315, 300); }
    SECTION("walking right up") { stage.play(70, {.right = true}); }
    SECTION("crashing far off") { stage.put_player(200, 30); }
    stage.play(80);
    CHECK(stage.bird_is_perched() == !flees);
    CHECK(stage.heard("bird_flee") == (flees ? 1 : 0));
    if (flees) CHECK(stage.feet("characters.birds").x > 360);
}

TEST_CASE("the bird keeps away until the player has left its perch") {
    Staged stage;
    stage.put_player(350);
    stage.play(900);
    CHECK(stage.feet("characters.birds").y < 0);
    stage.put_player(220);
    stage.play(400);
    CHECK(stage.bird_is_perched());
}

TEST_CASE("the win starts the ending, which rings the bell, says its lines and finishes") {
    Staged stage;
    stage.play(10);
    CHECK_FALSE(stage.find("ending")->get<TaskGraph>());
    stage.put_player(440);
    while (!stage.world.player()->progress().won) stage.play(1);
    const auto graph = stage.find("ending")->get<TaskGraph>();
    std::set<int> frames;
    while (graph->status() == GraphStatus::unfinished && stage.world.ticks() < 900) {
        stage.play(1);
        frames.insert(stage.sprites("characters.ending").back().look.part.x);
    }
    CHECK(graph->status() == GraphStatus::done);
    CHECK(stage.heard("bell") == 5);
    CHECK(stage.lines.size() == 3);
    CHECK(frames.size() == 13);
    CHECK(stage.world.take_reports().empty());
}

TEST_CASE("only the characters of the player's screen run") {
    Staged stage{R"([{"kind": "guard", "screen": 2, "x": 100, "y": 100, "to": 300}])", 2};
    stage.play(100);
    CHECK(stage.sprites("characters.guards").empty());
    CHECK(stage.feet("characters.guards", 1) == Vec2{100, -260});
    stage.put_player(400, -300);
    stage.play(20);
    CHECK(stage.feet("characters.guards", 1).x > 103);
}

TEST_CASE("a bird that has fled stays away for a hop to the next screen, and is back after a longer trip") {
    const int screen = ONE_OF(1, 2);
    Staged stage{everyone(), 3};
    stage.put_player(350);
    stage.play(200);
    stage.put_player(220, static_cast<float>(100 - screen * screen_height));
    stage.play(5);
    CHECK(static_cast<bool>(stage.guard()) == (screen == 1));
    stage.put_player(220);
    stage.play(5);
    CHECK(stage.bird_is_perched() == (screen == 2));
    CHECK(stage.guard()->priority() == 0);
}

TEST_CASE("characters change no hash, replay or mark") {
    const auto play_tour = [](const Level& level, const WorldOptions& options) {
        const TempFolder folder;
        Session session{level, {options, folder.path()}};
        for (const InputSpan& span : parse_inputs("60,L\n2,U\n20,J\n100\n300,R\n").spans)
            for (int i = 0; i < span.ticks; ++i) session.tick(span.input);
        CHECK(session.best_ticks());
        CHECK_FALSE(session.marks().any());
        return std::pair{session.world().hash(), read_file(session.write_replay(folder.path()))};
    };
    const Level level = level_with(ONE_OF(everyone(), std::string{"[]"}));
    CHECK(play_tour(level, {.mods = {cast::characters()}}) == play_tour(level, {}));
}

TEST_CASE("the tour meets everyone, and their lines pass through mods' filters") {
    Staged stage;
    stage.world =
        World{level_with(everyone()), {.mods = {mod_from_class<Shouting>({.id = "shouting"}), cast::characters()}}};
    stage.play(tour);
    const std::string recipes = read_file(assets_folder() / "sounds.txt");
    for (const char* sound : {"guard_talk", "guard_bonk", "guard_hum", "bird_flee", "bell_rope", "bell"})
        CHECK(stage.heard(sound) > 0);
    for (const std::string& sound : stage.sounds) CHECK_THAT(recipes, Contains("[" + sound + "]"));
    CHECK(stage.find("ending")->get<TaskGraph>()->status() == GraphStatus::done);
    CHECK(stage.lines.size() == 6);
    for (const TextLine& line : stage.lines) CHECK_THAT(line.text, Catch::EndsWith("!!"));
}

TEST_CASE("the characters' own state holds the laws") {
    // An observer's state is in no hash, so `verify` is given them as a mod that is.
    const ModCode observer = cast::characters();
    steeple_mod hashed = *observer.description;
    hashed.category = STEEPLE_MOD_BLOCKS;
    const InputFile inputs = parse_inputs(std::string{"9\n@22000,-60000,1\n5\n@23100,30200,1\n"} + tour);
    const Verification result = verify(std::make_shared<const Level>(level_with(everyone(), 3)),
                                       {.mods = {{&hashed, observer.keep_alive}}}, inputs);
    CHECK((result.divergence ? result.divergence->message : "") == "");
    CHECK(result.notes.empty());
    CHECK(result.ticks == inputs.ticks());
}

TEST_CASE("a save in mid-sentence opens in a level whose characters have been edited") {
    Staged before;
    before.play("60,L\n2,U\n20\n");
    REQUIRE(before.guard()->priority() == 5);
    const SavedState saved = before.world.save_state();

    Staged moved{R"([{"kind": "guard", "screen": 1, "x": 300, "y": 200, "to": 304}])"};
    CHECK(moved.world.load_state(saved) == std::vector<std::string>{});
    CHECK(moved.guard()->priority() == 5);
    moved.play(1);
    CHECK(moved.feet("characters.guards") == Vec2{304, 200});

    Staged replaced{ONE_OF(std::string{"[]"}, fmt::format("[{}, {}]", bird_entry, guard_entry))};
    CHECK(replaced.world.load_state(saved) == std::vector<std::string>{});
    replaced.play(300);
    CHECK(replaced.lines.empty());
}

static void check_characters(const Level& level) {
    const World world{level, {.mods = {cast::characters()}}};
    if (!world.mod_failures().empty()) throw Error{world.mod_failures().front().reason};
}

TEST_CASE("a bad entry is refused with its place and a cure") {
    const auto [entry, place, cure] = ONE_FROM(Table<std::string, std::string, std::string>{
        {R"("guard")", "[1]", "an object"},
        {R"({"screen": 1})", "[1].kind", "missing"},
        {R"({"kind": "gaurd"})", "[1].kind", "\"guard\", \"bird\", \"bell\", \"sign\" or \"figure\""},
        {R"({"kind": "bird", "screen": 2, "x": 1, "y": 1})", "[1].screen", "from 1 to 1"},
        {R"({"kind": "bird", "screen": 1, "x": 481, "y": 1})", "[1].x", "from 0 to 480"},
        {R"({"kind": "bird", "screen": 1, "x": 1, "y": -40})", "[1].y", "from 0 to 360"},
        {R"({"kind": "bird", "screen": 1, "x": "1", "y": 1})", "[1].x", "without quotes"},
        {R"({"kind": "bird", "screen": 1, "x": 1, "y": 1, "to": 5})", "[1]", "has no 'to'"},
        {R"({"kind": "guard", "screen": 1, "x": 1, "y": 1, "lines": []})", "[1].lines", "from 1 to 32"},
        {R"({"kind": "guard", "screen": 1, "x": 1, "y": 1, "lines": "Hi"})", "[1].lines", "a list"},
        {R"({"kind": "guard", "screen": 1, "x": 1, "y": 1, "lines": ["a", 2]})", "[1].lines[1]", "text"},
        {bell_entry, "[1]", "one ending"},
    });
    CHECK_THROWS_WITH(check_characters(level_with(fmt::format("[{}, {}]", bell_entry, entry))),
                      says({"level.json: characters" + place, cure}));
}

TEST_CASE("a level may have 1,024 characters and no more") {
    std::string birds = bird_entry;
    for (int i = 1; i < 1024; ++i) birds += std::string{","} + bird_entry;
    CHECK_NOTHROW(check_characters(level_with("[" + birds + "]")));
    CHECK_THROWS_WITH(check_characters(level_with("[" + birds + "," + bird_entry + "]")), says({"at most 1024"}));
}

TEST_CASE("a missing picture is named, and hides only its own characters") {
    const TempFolder folder;
    write_file(folder / "assets/cast/bird.png", read_file(assets_folder() / "cast/bird.png"));
    Staged stage{fmt::format("[{}, {}]", guard_entry, bird_entry)};
    stage.world = World{stage.world.level(), {.mods = {with_folder(cast::characters(), folder.path())}}};
    CHECK(stage.bird_is_perched());
    CHECK_THAT(stage.world.take_reports().at(0), says({"cast/guard.png"}));
}

TEST_CASE("loading a mod during play keeps the characters") {
    const TempFolder mods;
    const TempFolder data;
    ModWatcher watcher{{{mods.path()}}, data.path(), {}};
    Session session{level_with(everyone()), {{.mods = {cast::characters()}}}};
    session.tick();
    write_file(mods / "quiet_mode.so", read_file(binary_dir() / "mods" / "quiet_mode.so"));
    REQUIRE(watcher.reload(session) == std::vector<std::string>{"Mod 'quiet_mode' is loaded."});
    CHECK(session.world().local().entities().find("guard 0"));
}

TEST_CASE("a guard within earshot of the start is drawn before the first tick") {
    Staged staged{R"([{"kind": "guard", "screen": 1, "x": 270, "y": 328}])"};
    CHECK(staged.sprites("characters.guards").size() == 2);
    CHECK(staged.world.take_reports().empty());
}

TEST_CASE("the program verifies the tour, and shows the characters with --no-mods") {
    const TempFolder folder;
    const fs::path level = write_level(folder);
    const ProcessResult verified = run_steeple({"verify", level, "--inputs", level / "tour.tas", "--no-mods"});
    CHECK(verified.status == 0);
    CHECK_THAT(verified.out, says({fmt::format("Verified {} ticks", parse_inputs(tour).ticks())}));
    CHECK(verified.err.empty());

    const auto picture = [&](const std::string& characters) {
        write_level(folder, characters);
        run_steeple({"run", level, "--inputs", level / "tour.tas", "--no-mods", "--screenshot", folder / "end.png"});
        return read_file(folder / "end.png");
    };
    const bool differs = picture(everyone()) != picture("[]");
    CHECK(differs);
}

TEST_CASE("the program refuses a level with a bad character") {
    const TempFolder folder;
    const fs::path level = write_level(folder, R"([{"kind": "bird", "screen": 1, "y": 3}])");
    const ProcessResult result = run_steeple({"run", level, "--inputs", level / "tour.tas"});
    CHECK(result.status == 2);
    CHECK_THAT(result.err, says({(level / "level.json").string(), "characters[0].x is missing"}));
}

} // namespace steeple::test::cast_test
