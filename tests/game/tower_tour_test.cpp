// tour.tas: a run of the sample tower that visits the secret, meets everyone and sees the ending out.
#include "cast/cast.hpp"

#include <steeple/input_file.hpp>
#include <steeple/paths.hpp>
#include <steeple/player.hpp>
#include <steeple/presentation.hpp>

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include <set>

namespace steeple::test::tower_tour_test {
namespace {

/// From 1, as in level.json.
constexpr int crypt_screen = 25;

struct Tour {
    World world{load_level(sample_level_folder()), {.mods = {cast::characters()}}};
    /// The screens that it passes through, in order.
    std::vector<int> screens;
    /// By the kind of character, the screens where a guard spoke, a bird fled or a bell rang.
    std::map<std::string, std::set<int>> met;
    int lines_after_winning = 0;

    Tour() {
        REQUIRE(world.mod_failures().empty());
        for (const InputSpan& span : load_inputs(sample_level_folder() / "tour.tas").spans) {
            REQUIRE(!span.input.spawn);
            for (std::int64_t tick = 0; tick < span.ticks; ++tick) play(span.input);
        }
    }

    void play(const TickInput& input) {
        apply(world, input);
        const int screen = world.player()->body().screen + 1;
        if (screens.empty() || screens.back() != screen) screens.push_back(screen);
        for (const Sound& sound : take_sounds(world)) {
            if (sound.name == "guard_talk") met["guard"].insert(screen);
            if (sound.name == "bird_flee") met["bird"].insert(screen);
            if (sound.name == "bell") met["bell"].insert(screen);
        }
        if (!take_lines(world).empty() && world.player()->progress().won) ++lines_after_winning;
    }
};

} // namespace

TEST_CASE("the tour goes from the churchyard to the crypt and back, and then wins") {
    const Tour tour;
    REQUIRE(tour.screens.size() > 4);
    CHECK(std::vector(tour.screens.begin(), tour.screens.begin() + 4) == std::vector{1, crypt_screen, 1, 2});
    CHECK(tour.world.player()->progress().won);
}

TEST_CASE("the tour meets every character, and stays for the ending's last line") {
    Tour tour;
    const auto characters = nlohmann::json::parse(tour.world.level()->mod_data.at("characters"));
    REQUIRE(characters.size() > 10);
    for (const auto& character : characters) {
        CAPTURE(character.dump());
        CHECK(tour.met[character.at("kind").get<std::string>()].contains(character.at("screen").get<int>()));
    }

    const int lines = tour.lines_after_winning;
    CHECK(lines > 0);
    for (int tick = 0; tick < 1000; ++tick) tour.play({});
    CHECK(tour.lines_after_winning == lines);
}

} // namespace steeple::test::tower_tour_test
