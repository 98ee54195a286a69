#include "frontend/draw/wording.hpp"
#include "on_screen.hpp"
#include "shell_fixture.hpp"
#include "support/mod_folder.hpp"
#include "support/one_of.hpp"
#include "support/says.hpp"

#include <steeple/input.hpp>
#include <steeple/items.hpp>
#include <steeple/menus.hpp>
#include <steeple/steeple.hpp>
#include <steeple/tick_events.hpp>

#include <catch2/catch.hpp>
#include <fmt/format.h>

namespace steeple::test::own_game_test {

namespace {

struct Shop : Mod {
    void setup() override {
        Menus{world()}.add_page({.name = "shop.page"}, "Shop", [](const MenuPage& page) {
            const Input input{page.world()};
            page.fact("Hats", std::to_string(Items{page.world()}.count("shop.hats")));
            if (page.action("Buy") && input.post("shop.buy", 1)) Menus{page.world()}.request(GameRequest::resume);
            if (const auto many = page.choice("Bundle", {"None", "One", "Two"}, 1))
                static_cast<void>(input.post("shop.buy", *many));
            if (const auto word = page.field("Word", "a"))
                static_cast<void>(input.post("shop.buy", static_cast<double>(word->size())));
        });
        listen("shop.buy");
        listen(event::tick_end);
    }
    void on_event(const Event& event) override {
        if (event.is("shop.buy")) Items{world()}.add("shop.hats", static_cast<int>(event.value));
        if (world().buttons().down) Menus{world()}.request(GameRequest::new_run);
        if (world().buttons().up) Menus{world()}.request(GameRequest::quit);
    }
};

std::string hop() { return binary_dir() / "examples" / "hop" / "hop"; }
std::string hop_route(const std::string& level) { return source_dir() / "examples" / "hop" / (level + ".tas"); }

} // namespace

TEST_CASE("a game's wording replaces whole texts, and keeps their holes") {
    const std::map<std::string, std::string> wording{{"Quit", "Leave"}, {"Saved in slot {}.", "Slot {} is full!"}};
    CHECK(host::reword(wording, "Quit") == "Leave");
    CHECK(host::reword(wording, "Quite") == "Quite");
    CHECK(host::reword(wording, "Saved in slot 3.") == "Slot 3 is full!");
}

TEST_CASE_METHOD(ShellFixture, "a mod's page shows its rows, and what the player does there is recorded") {
    own_mods = {mod_from_class<Shop>({.id = "shop"})};
    start();
    tap({"Escape"});
    choose({"Shop"});
    go_to("Bundle");
    tap({"Right"});
    choose({"Word"});
    for (const char32_t letter : {U'é', U'ж'}) shell->handle(host::Typed{letter});
    tap({"Backspace", "Enter"});
    choose({"Buy"});
    wait(5);
    CHECK(page() == "play");
    CHECK(Items{session->world()}.count("shop.hats") == 2 + 3 + 1);
    const std::int64_t end = now();
    session->seek(0);
    CHECK(Items{session->world()}.count("shop.hats") == 0);
    session->seek(end);
    CHECK(Items{session->world()}.count("shop.hats") == 6);
}

TEST_CASE_METHOD(ShellFixture, "game code can ask for a new run and for the end, but not from a file") {
    own_mods = {mod_from_class<Shop>({.id = "shop"})};
    start();
    session->play(parse_inputs("5,D\n5,U\n"));
    wait(12);
    CHECK((session->playing() && !shell->has_quit()));
    start();
    wait(30);
    tap({"Down"});
    CHECK(now() < 5);
    tap({"Up"});
    CHECK(shell->has_quit());
}

TEST_CASE_METHOD(ShellFixture, "the keyboard works while the player is disabled") {
    start();
    session->world().player()->set_enabled(false);
    key("Right", true);
    wait(2);
    CHECK(session->world().buttons().right);
}

TEST_CASE("Hop's levels are won and verified, and take a mod that goes after one of its steps") {
    const std::string level = ONE_OF("meadow", "dusk");
    CHECK_THAT(run_program({hop(), "verify", level, "--inputs", hop_route(level)}).out,
               says({"It wins", "Marks: none"}));
    CHECK(run_program({hop(), "check", level}).out == "No mistakes found.\n");
    CHECK_THAT(run_program({hop(), "solve", level}).err, says({"does not know this game's controls"}));

    const TempFolder home;
    std::filesystem::create_directories(home / "hop" / "mods");
    compile_library(write_file(home / "brake.c", R"(#include <steeple/mod.h>
        static uint32_t execute(void* self, steeple_context* it) { it->body->velocity.x = 0; return STEEPLE_PROCEED; }
        static const steeple_step_hooks step = {sizeof step, execute};
        static void setup(void* self) {
            steeple_world* world = self;
            world->objects->define(world, &(steeple_recipe){sizeof(steeple_recipe), STEEPLE_ROLE_STEP, "brake.step", .hooks = &step});
            steeple_handle body = world->objects->find(world, (steeple_handle){0}, &(steeple_search){steeple_id_of("steeple.body"), .deep = true});
            world->bodies->place(world, body, &(steeple_placement){sizeof(steeple_placement), "brake.step", 0, STEEPLE_AFTER, "hop.run"});
        }
        static const steeple_mod_hooks hooks = {sizeof hooks, setup};
        static const steeple_recipe recipe = {sizeof recipe, .hooks = &hooks};
        static const steeple_mod mod = {sizeof mod, 1, 0, "brake", "1.0.0", .recipe = &recipe};
        STEEPLE_MOD_ENTRY { return &mod; })"),
                    home / "hop" / "mods" / "brake.so", {"-w"});
    CHECK_THAT(run_program({hop(), "run", level, "--inputs", hop_route(level)}, {{{"XDG_DATA_HOME", home.path()}}}).out,
               says({"Ended", "at (90, "}));
}

TEST_CASE_METHOD(OnScreen, "Hop has a window, menus, saves and a next level with no code for them") {
    const auto start_hop = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {hop(), "--scale", "1"});
        game.emplace(arguments,
                     ProcessOptions{
                         {{"DISPLAY", desktop.name()}, {"SDL_AUDIODRIVER", "none"}, {"XDG_DATA_HOME", folder.path()}}});
    };
    start_hop({});
    REQUIRE(reads("Pouch"));
    CHECK(desktop.picture().width == 640);
    desktop.xdotool("key Return keydown Right");
    REQUIRE(reads("0 / 23", 2));
    desktop.xdotool("keyup Right key Escape Up Return");
    ends_quietly();
    CHECK(std::filesystem::exists(folder / "hop" / "saves"));

    start_hop({});
    REQUIRE(reads("Continue"));
    game->stop();

    start_hop({"--inputs", hop_route("meadow")});
    REQUIRE(eventually([&] { return desktop.picture().width > 0; }));
    desktop.xdotool("key End");
    REQUIRE(reads("Next level"));
    REQUIRE(eventually(
        [&] {
            desktop.xdotool("key Return");
            return shows(desktop.picture(), "0 / 20", 2);
        },
        std::chrono::milliseconds{300}));
}

} // namespace steeple::test::own_game_test
