// Drawing, sound, text and futures, with no window.
#include "support/files.hpp"
#include "support/room.hpp"
#include "support/says.hpp"

#include <steeple/futures.hpp>
#include <steeple/presentation.hpp>

#include <cmath>

namespace steeple::test::presentation_test {
namespace {

using Names = std::vector<std::string>;

template <class SetUp>
class Inline : public Mod {
    void setup() override { SetUp{}(world()); }
};

/// With a mod "m" whose setup is a lambda that captures nothing.
template <class SetUp>
World world_with(ModCategory category, SetUp /*set_up*/, const std::filesystem::path& folder = {}) {
    World world =
        Room{}.world({{with_folder(mod_from_class<Inline<SetUp>>({.id = "m", .category = category}), folder)}});
    REQUIRE(world.mod_failures().empty());
    return world;
}

Ref<Object> add_blank(const WorldView& world, const HookPlace& place, Space space = Space::world) {
    return Drawing{world}.add_layer(place, space, [](const Frame& /*frame*/) {});
}

Names layer_names(const World& world) {
    Names names;
    for (const DrawnLayer& layer : draw_frame(world, 0).layers) names.push_back(layer.name);
    return names;
}

std::string only_report(World& world) {
    const Names reports = world.take_reports();
    REQUIRE(reports.size() == 1);
    return reports.front();
}

/// What a layer that does `draw` is switched off with.
std::string failure_of(void (*draw)(const Frame&)) {
    World world = Room{}.world();
    Drawing{world}.add_layer({"bad"}, Space::world, draw);
    const std::uint64_t hash = world.hash();
    for (int frame = 0; frame < 2; ++frame) {
        const DrawList list = draw_frame(world, 0);
        CHECK(list.layers.size() == 9);
        CHECK(list.view == Flip::none);
    }
    CHECK(world.hash() == hash);
    world.tick();
    world.tunables().set("gravity", 1);
    return only_report(world);
}

class FrameCounter : public Listener {
    void on_event(const Event& event) override { Frame{event}.text({}, std::to_string(++*frames_)); }
    State<std::int32_t> frames_{*this, "frames"};
};

std::string counted_frames(const World& world) {
    return std::get<figure::Text>(draw_frame(world, 0).layers.at(7).figures.at(0)).text;
}

} // namespace

TEST_CASE("layers go before, after or instead of named ones") {
    World world = Room{}.world();
    add_blank(world, {.name = "halo", .before = "late"});
    add_blank(world, {.name = "late", .after = "terrain"});
    add_blank(world, {.name = "sky", .instead_of = "backdrop"});
    add_blank(world, {.name = "clouds", .after = "backdrop"});
    add_blank(world, {.name = "meter", .after = "absent.layer", .optional = true}, Space::screen);
    add_blank(world, {"usual"});
    add_blank(world, {"off"})->set_enabled(false);
    add_blank(world, {"gone"})->destroy();
    const Names wanted{"sky",    "clouds",  "terrain", "halo",  "late", "ghost", "player",
                       "liquid", "effects", "world",   "usual", "hud",  "meter", "debug"};
    CHECK(layer_names(world) == wanted);
    CHECK(layer_names(world.fork()) == wanted);
    CHECK(world.take_reports().empty());

    add_blank(world, {.name = "lost", .after = "playr"});
    CHECK(layer_names(world) == wanted);
    CHECK_THAT(only_report(world), says({"layer 'lost'", "'playr' does not exist", "Did you mean 'player'?"}));
    add_blank(world, {.name = "knot", .after = "knot"});
    CHECK(layer_names(world) == wanted);
    CHECK_THAT(only_report(world), says({"layer 'knot'", "loop"}));
    CHECK_THROWS_WITH(add_blank(world, {"hud"}), says({"already a layer 'hud'"}));
    CHECK_THROWS_WITH(add_blank(world, {"torn", "hud", "debug"}), says({"two anchors"}));
}

TEST_CASE("a layer runs for frames only, and neither it nor its state is in the hash") {
    World plain = Room{}.world();
    World world = Room{}.world();
    Drawing{world}.add_layer<FrameCounter>({"counter"}, Space::world);
    hold(plain, {.right = true}, 5);
    hold(world, {.right = true}, 5);
    CHECK(counted_frames(world) == "1");
    const Snapshot once = world.snapshot();
    CHECK(counted_frames(world) == "2");
    world.restore(once);
    CHECK(counted_frames(world) == "2");
    CHECK(world.hash() == plain.hash());
    CHECK(world.entities().spawn().handle() == plain.entities().spawn().handle());
}

TEST_CASE("a mod's layer outlives a save, and is put aside without its mod") {
    constexpr auto set_up = [](const WorldView& world) { add_blank(world, {"m.layer"}); };
    const SavedState saved = world_with(ModCategory::rules, set_up).save_state();
    World same = world_with(ModCategory::rules, set_up);
    same.load_state(saved);
    CHECK(layer_names(same).at(7) == "m.layer");
    World without = Room{}.world();
    without.load_state(saved);
    CHECK(layer_names(without).size() == 9);
}

TEST_CASE("flips and hidden layers last one frame, and two flips cancel") {
    World world = Room{}.world();
    Drawing{world}.add_layer({"turn"}, Space::world, [](const Frame& frame) {
        if (frame.world().ticks() > 0) return;
        CHECK(frame.view().y == -720);
        frame.flip_view(Flip::both);
        frame.flip_view(Flip::x);
        frame.flip_player(Flip::x);
        frame.hide_layer("backdrop");
    });
    const DrawList first = draw_frame(world, 2);
    CHECK((first.view == Flip::y && first.player == Flip::x));
    CHECK(first.layers.front().stock == StockLayer::terrain);
    world.tick();
    const DrawList second = draw_frame(world, 2);
    CHECK((second.view == Flip::none && second.player == Flip::none));
    CHECK(second.layers.front().stock == StockLayer::backdrop);
}

TEST_CASE("a layer cannot change the simulation, though its owner may in a tick") {
    CHECK_THAT(failure_of([](const Frame& frame) { frame.world().tunables().set("gravity", 0); }),
               says({"layer 'bad'", "switched off", "may not set a tunable in a layer"}));
    CHECK_THAT(failure_of([](const Frame& frame) { frame.world().player()->destroy(); }), says({"may not change"}));
    CHECK_THAT(failure_of([](const Frame& frame) { frame.world().entities().spawn(); }), says({"may not make"}));
    CHECK_THAT(failure_of([](const Frame& frame) { frame.world().player()->body().velocity.y = -9; }),
               says({"wrote to", "put back"}));
    CHECK_THAT(failure_of([](const Frame& frame) {
                   frame.world().player()->respawn({50, 50});
                   frame.flip_view(Flip::y);
                   throw Error{"rolled " + std::to_string(frame.world().random(1))};
               }),
               says({"switched off: rolled 0"}));
}

TEST_CASE("bad drawing is refused with its cause") {
    CHECK_THAT(failure_of([](const Frame& frame) { frame.line({}, {NAN, 0}, {}); }), says({"finite"}));
    CHECK_THAT(failure_of([](const Frame& frame) { frame.rectangle({INT32_MIN, 0, 1, 1}, {}); }), says({"2^24"}));
    CHECK_THAT(failure_of([](const Frame& frame) { frame.polygon({{}, {}}, {}); }), says({"from 3"}));
    CHECK_THAT(failure_of([](const Frame& frame) { frame.circle({}, 1, {}, 65); }), says({"thickness", "64"}));
    CHECK_THAT(failure_of([](const Frame& frame) { frame.sprite({}, "none.png"); }), says({"none.png"}));
    CHECK_THAT(failure_of([](const Frame& frame) {
                   Drawing{frame.world()}.define_image("dot", 1, {Rgba{}});
                   frame.sprite({}, "dot", {.part = {0, 1, 1, 1}});
               }),
               says({"not inside image 'dot'"}));
    CHECK_THAT(failure_of([](const Frame& frame) {
                   for (int i = 0; i <= 65536; ++i) frame.rectangle({}, {});
               }),
               says({"at most 65536"}));

    World world = Room{}.world();
    CHECK(world.c_world()->find_table(world.c_world(), "steeple.drawing", 1) == world.c_world()->drawing);
    world.c_world()->drawing->hide_layer(world.c_world(), "hud");
    CHECK_THAT(world.c_world()->error, says({"only in the hook of a layer"}));
}

TEST_CASE("sounds go through the filters in order, and a veto ends the chain") {
    const TempFolder folder;
    const std::string horn = write_file(folder / "assets/horn.wav", "").string();
    write_file(folder / "secret.wav", "");
    const auto set_up = [](const WorldView& view) {
        Sounds{view}.add_filter({"m.softer"}, [](const WorldView& /*world*/, Sound& sound) {
            CHECK(sound.name != "land");
            if (!sound.file.empty()) sound.volume /= 2;
            return Verdict::keep;
        });
        Sounds{view}.add_filter({.name = "m.horn", .before = "m.softer"}, [](const WorldView& /*world*/, Sound& sound) {
            if (sound.name == "jump") sound.file = "horn.wav";
            return sound.name == "land" ? Verdict::veto : Verdict::keep;
        });
        view.events().on("m.on_jump", event::jump, [](const Event& event) {
            for (const char* file : {"HORN.wav", "missing.wav", "../secret.wav"})
                Sounds{event.world()}.play({.name = "m.toot", .file = file});
        });
    };
    World world = world_with(ModCategory::observer, set_up, folder.path());
    CHECK(filter_sound(world, {"jump"}) == Sound{"jump", horn, 0.5F});
    CHECK(filter_sound(world, {"bump"}) == Sound{"bump"});
    CHECK_FALSE(filter_sound(world, {"land"}));

    hold(world, {.jump = true}, 60);
    CHECK(take_sounds(world) == std::vector<Sound>{{"m.toot", horn, 0.5F}});
    CHECK(take_sounds(world).empty());
    const Names reports = world.take_reports();
    REQUIRE(reports.size() == 2);
    CHECK_THAT(reports[0], says({"no 'missing.wav'", "assets"}));
    CHECK_THAT(reports[1], says({"'../secret.wav' is not inside"}));
    CHECK_THROWS_WITH(Sounds{world}.play({.name = "loud", .volume = 2}), says({"'loud'", "from 0 to 1"}));
}

TEST_CASE("lines are changed or vetoed, and a filter that fails is passed over") {
    World world = Room{}.world();
    const Texts texts{world};
    texts.add_filter({"broken"}, [](const WorldView& view, TextLine& /*line*/) {
        view.tunables().set("gravity", 0);
        return Verdict::veto;
    });
    texts.add_filter({"shout"}, [](const WorldView& /*world*/, TextLine& line) {
        line.text += "!";
        return line.kind == LineKind::area_title ? Verdict::veto : Verdict::keep;
    });
    texts.say({"Up", "Crow"});
    CHECK(take_lines(world) == std::vector<TextLine>{{"Up!", "Crow"}});
    CHECK_FALSE(filter_line(world, {.text = "Belfry", .kind = LineKind::area_title}));
    CHECK_THAT(only_report(world), says({"text filter 'broken'", "switched off"}));

    for (int i = 0; i < 100; ++i) texts.say({std::to_string(i)});
    CHECK(take_lines(world).front().text == "36!");
    texts.say({"stale"});
    drop_sounds_and_lines(world);
    CHECK(take_lines(world).empty());
    CHECK_THROWS_WITH(texts.say({std::string(4097, 'a')}), says({"at most 4096"}));
}

namespace {

/// Says, each tick, where the player will be after the next if it holds right.
class Seer : public OutputBehaviour {
public:
    static constexpr auto kind = "m.seer";

    void update(float /*step*/) override {
        const auto future = Futures{world()}.sync();
        CHECK(future.has_value() != Futures{world()}.is_copy());
        if (!future) return Texts{world()}.say({"from a copy"});
        future->tick({.right = true});
        Texts{world()}.say({std::to_string(future->player()->body().position.x)});
        future->player()->respawn({8, 8});
        CHECK(future->player()->body().position == Vec2{8, 8});
        future->tunables().set("gravity", 0);
    }
};

} // namespace

TEST_CASE("an observer's output foresees the next tick on a copy that it may write, and leaves no trace") {
    World world = world_with(ModCategory::observer, [](const WorldView& view) { view.player()->add<Seer>(); });
    World plain = Room{}.world();
    std::string foreseen;
    for (int tick = 0; tick < 30; ++tick) {
        for (World* each : {&world, &plain}) each->tick({.right = true});
        if (tick > 0) CHECK(foreseen == std::to_string(world.player()->body().position.x));
        const std::vector<TextLine> lines = take_lines(world);
        REQUIRE(lines.size() == 1);
        foreseen = lines.front().text;
        CHECK(world.hash() == plain.hash());
    }
}

TEST_CASE("a copy made in a layer runs under the real rules, and can branch") {
    World world = Room{}.world();
    world.player()->get<BodyComp>()->append("nudge", [](BehaviourContext& context) {
        context.world().tunables().set("gravity", 0.5F);
        if (context.buttons().down) throw Error{"no crouching"};
    });
    Drawing{world}.add_layer({"ahead"}, Space::world, [](const Frame& frame) {
        const Future trunk = Futures{frame.world()}.sync().value();
        for (int i = 0; i < 20; ++i) CHECK(trunk.tick({.right = true}));
        const float x = trunk.player()->body().position.x;
        const Future twig = trunk.branch(1);
        CHECK(twig.tick({.right = true}));
        CHECK(twig.player()->body().position.x > x);
        CHECK(trunk.player()->body().position.x == x);
        CHECK_FALSE(twig.tick({.down = true}));
        CHECK_THROWS(frame.world().tunables().set("gravity", 0));
    });
    for (int frame = 0; frame < 3; ++frame, world.tick()) CHECK(draw_frame(world, 0).layers.size() == 10);
    CHECK(world.take_reports().empty());
}

TEST_CASE("a world that is changing cannot be copied, and slots are checked") {
    World world = Room{}.world();
    const Futures futures{world};
    const Future future = futures.sync().value();
    CHECK_THROWS_WITH(future.branch(0), says({"itself"}));
    CHECK_THROWS_WITH(futures.sync(8), says({"from 0 to 7"}));
    futures.release();
    CHECK_THROWS_WITH(future.tick(), says({"future 0 is empty"}));
    world.player()->get<BodyComp>()->append("peek",
                                            [](BehaviourContext& context) { (void)Futures{context.world()}.sync(); });
    CHECK_THROWS_WITH(world.tick(), says({"cannot be copied while it is changing"}));
}

TEST_CASE("copies that a mod forgets end with the world") {
    const auto level = std::make_shared<const Level>(Room{}.level);
    {
        const World world{level};
        for (std::uint32_t slot = 0; slot < 8; ++slot) CHECK(Futures{world}.sync(slot));
        CHECK(level.use_count() > 1);
    }
    CHECK(level.use_count() == 1);
}

} // namespace steeple::test::presentation_test
