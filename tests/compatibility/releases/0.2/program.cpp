// A program written against 0.2.0. It prints what it finds, and program.txt has what it printed with that release.
// Usage: program STORED MODS. It changes STORED, so give it a copy, and it needs a display.
#include <steeple/game.hpp>
#include <steeple/items.hpp>
#include <steeple/noise.hpp>
#include <steeple/overrides.hpp>
#include <steeple/steeple.hpp>
#include <steeple/strings.hpp>
#include <steeple/tick_events.hpp>

#include <csignal>
#include <iomanip>
#include <iostream>

using namespace steeple;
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
    print(title, "tick", world.ticks(), "at", body.position.x, body.position.y, "moving", body.velocity.x + 0.0F,
          body.velocity.y + 0.0F, "screen", body.screen, "won", world.player()->progress().won);
    for (const Item& item : Items{world}.list()) print(" item", item.name, item.count);
}

void play_through(Session& session, const fs::path& file) {
    session.play(file);
    while (session.tick()) {
    }
}

// What the release stored

void open_levels(const fs::path& stored) {
    for (const char* name : {"scripted", "scripted.zip", "free", "tiled"}) {
        const Level level = load_level(stored / "levels" / name);
        print("level", name, std::quoted(level.title), std::quoted(level.author), "free", level.is_free(), "size",
              level.columns(), level.rows(), "screens", level.screen_count(), "warnings", level.warnings.size());
        if (const Area* area = level.area_of(1)) print(" area", area->name);
        Session session{level};
        play_through(session, stored / "typed.tas");
        print_player(" after typed.tas", session.world());
    }
}

void resume_save(const fs::path& stored, const LoadedMods& mods) {
    for (const ModStatus& mod : mods.statuses)
        print("mod", mod.id, mod.version, std::quoted(mod.name), mod.state == ModState::loaded);
    Session session{load_level(stored / "levels" / "scripted"), {{mods.code}, stored / "data"}};
    print_player("resumed", session.world());
    print(" record", session.best_ticks().value(), "mods", session.mods().size());
    print(" proving", session.proving());
    for (const Split& split : session.splits()) print(" split", split.area, split.best.value());
    for (int tick = 0; tick < 120; ++tick) session.frame();
    print_player("landed", session.world());
    session.practise();
    session.seek(40);
    print(" practising", session.practising(), "at tick", session.world().ticks());
    session.stop_playing();
    print(" back at tick", session.world().ticks(), "practised", session.marks().practised);
}

void check_replay(const fs::path& stored, const LoadedMods& mods) {
    const InstalledMods installed = [&](const std::set<std::string>& ids) {
        std::vector<ModCode> found = mods.code;
        std::erase_if(found, [&](const ModCode& mod) { return !ids.contains(mod.id()); });
        return found;
    };
    const auto level = std::make_shared<const Level>(load_level(stored / "levels" / "scripted"));
    const fs::path file = stored / "replays" / "mods.tas";
    Session session{level, {.installed_mods = installed}};
    play_through(session, file);
    print_player("replay", session.world());
    const Verification result = verify(level, {}, load_inputs(file), installed);
    print(" in step", !session.desync(), "verified", !result.divergence, "hashes", result.hashes, "won",
          result.won_at.has_value(), "rule_modded", result.marks.rule_modded);
}

// The interface

struct Twice : BranchNode {
    static constexpr auto kind = "own.twice";
    static constexpr std::uint32_t most_children = 1;
    Status tick() override {
        tick_child();
        return tick_child();
    }
};

void use_behaviours() {
    World world;
    const auto count = [](const Leaf& leaf) { Items{leaf.world()}.add("own.count"); };
    add_tree(world.entities().spawn(), nodes::branch_node<Twice>(nodes::action("own.count", count)));
    world.tick();
    const Ref<Object> freeze = Overrides{world}.freeze();
    print("counted", Items{world}.count("own.count"), "frozen", Overrides{world}.is_frozen());
    freeze->destroy();
    print(" thawed", !Overrides{world}.is_frozen());
}

void use_drawing(const fs::path& stored) {
    const AssetSection night = read_asset(Assets{{stored / "assets"}} / "Palette.txt").front();
    const AssetLine sky = night.value("sky", 1);
    Canvas canvas{8, 8};
    canvas.fill(canvas.area(), sky.colour(sky.words().front()));
    canvas.outline({0, 0, 8, 8}, rgb(0xFFFFFF));
    canvas.plot(3, 3, rgb(0xFF0000), 0.5F);
    canvas.flip(Flip::x);
    int sum = 0;
    canvas.for_each_pixel(canvas.area(), [&](int x, int, Pixel& pixel) { sum += x * pixel.red + pixel.blue; });
    print("canvas", night.heading.text, sum, int{mix_with_alpha(rgb(0), rgb(0xFFFFFF), 128).green});
    print(" noise", noise(1, 2), noise_between(0, 99, 3), smooth_noise(0, 8, 1), dither_threshold(1, 1), wrap(-1, 5));
    std::string_view text = " Glow = 2.5";
    const std::string key = lower_case(trim(take_until(text, '=')));
    print(" text", excerpt(key), parse_float(trim(text)).value(), did_you_mean(key, {"grow"}).find("grow") != key.npos);
    const AnimatedSprite sprite{"hero.png", 16, 24, {{.name = "walk", .row = 1, .frames = 4}}};
    print(" cell", sprite.cell("walk", 13).x, sprite.cell("walk", 13).y);
}

/// Ends `play` as Ctrl-C does, when the jump lands.
struct Rules : Mod {
    void setup() override { listen(event::land); }
    void on_event(const Event& /*land*/) override {
        if (world().ticks() > 30) std::raise(SIGINT);
    }
};

struct Night : Look {
    explicit Night(int& its_widest) : widest{its_widest} {}
    bool draw(Canvas& canvas, StockLayer layer, const Shot& shot) override {
        if (layer != StockLayer::backdrop) return false;
        canvas.fill(canvas.area(), rgb(0x102040));
        widest = std::max(widest, shot.view.width);
        return true;
    }
    int& widest;
};

void use_game(const fs::path& stored) {
    int widest = 0;
    const Game game{.name = "Own game",
                    .rules = mod_from_class<Rules>({.id = "own"}),
                    .view = {640, 360},
                    .wording = {{"You win", "Home!"}},
                    .look = [&](const Assets&, const Level&) { return std::make_unique<Night>(widest); }};
    Session session{load_level(stored / "levels" / "free"), {{{game.rules}}}};
    save_screenshot(game, session.world(), stored / "own.png");
    print("own game: view", std::exchange(widest, 0), "picture", fs::file_size(stored / "own.png") > 100);
    session.play(parse_inputs("10\n20,R,J\n200\n"));
    play(game, session, {.scale = 1, .muted = true});
    print(" played with view", widest, "to", session.world().player()->body().position.y, "jumps",
          session.world().player()->progress().jumps);
}

} // namespace

int main(int count, char** words) try {
    if (count != 3) throw Error{"give the stored files' folder and the mods' folder"};
    const fs::path stored = words[1];
    const LoadedMods mods = load_mods({{words[2]}, {stored / "mods"}});
    open_levels(stored);
    resume_save(stored, mods);
    check_replay(stored, mods);
    use_behaviours();
    use_drawing(stored);
    use_game(stored);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
