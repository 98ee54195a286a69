// The real program in a real window. Nothing here depends on how fast the machine is.
#pragma once

#include "support/callback.hpp"
#include "support/desktop.hpp"
#include "support/paths.hpp"
#include "support/reading.hpp"

#include <steeple/session.hpp>

#include <catch2/catch.hpp>

#include <thread>

namespace steeple::test {

struct OnScreen {
    TempFolder folder;
    std::filesystem::path level = write_file(folder / "level" / "level.txt", floors_map(2)).parent_path();
    Desktop desktop;
    /// A driver that does not exist stands for a machine without a sound card.
    std::string sound_driver = "none";
    std::string mods_option = "--no-mods";
    std::optional<Process> game;
    /// Where the hero was first seen.
    Box start{};

    void install(const std::string& sample_mod) {
        write_file(folder / "mods" / (sample_mod + ".so"), read_file(binary_dir() / "mods" / (sample_mod + ".so")));
        mods_option = "--mods=" + (folder / "mods").string();
    }
    void start_program(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {steeple_program(), level, mods_option, "--data", folder / "data"});
        game.emplace(arguments, ProcessOptions{.environment = {{"DISPLAY", desktop.name()},
                                                               {"SDL_AUDIODRIVER", sound_driver},
                                                               {"PAD_ORDERS", folder / "pad.txt"},
                                                               {"SDL_DISKAUDIOFILE", folder / "sound.raw"}}});
    }
    void open_title(const std::vector<std::string>& arguments = {"--scale", "1"}) {
        start_program(arguments);
        const bool shown = reads("Statistics");
        INFO(game->err());
        REQUIRE(shown);
        desktop.focus(true);
    }
    /// With an argument that goes straight to play.
    void launch(std::vector<std::string> arguments = {"--new"}) {
        arguments.insert(arguments.end(), {"--scale", "1"});
        start_program(arguments);
        const bool shown = sees([&](Box hero) { return start = hero, true; });
        INFO(game->err());
        REQUIRE(shown);
        desktop.focus(true);
    }
    /// Looks at the window until the condition holds, or the program has ended.
    bool comes_to_show(const Callback<bool, const Picture&>& condition) {
        bool seen = false;
        eventually([&] { return (seen = condition(desktop.picture())) || !game->running(); },
                   std::chrono::milliseconds{50});
        return seen;
    }
    bool reads(const std::string& text, int scale = 1) {
        return comes_to_show([&](const Picture& picture) { return shows(picture, text, scale); });
    }
    bool sees(const Callback<bool, Box>& condition) {
        return comes_to_show([&](const Picture& picture) {
            const std::optional<Box> hero = picture.hero();
            return hero && condition(*hero);
        });
    }
    /// Waits for the picture to stop changing.
    Picture still_picture() {
        Picture last;
        REQUIRE(eventually([&] {
            std::this_thread::sleep_for(std::chrono::milliseconds{400});
            const Picture before = std::exchange(last, desktop.picture());
            return last.hero() && last.pixels == before.pixels;
        }));
        return last;
    }
    void walk_right(int pixels) {
        desktop.xdotool("keydown Right");
        REQUIRE(sees([&](Box hero) { return hero.x >= start.x + pixels; }));
        desktop.xdotool("keyup Right");
    }
    void ends_quietly() {
        const ProcessResult result = game->wait();
        CHECK(result.status == 0);
        CHECK(result.out + result.err == "");
    }
    void quit() {
        desktop.xdotool("key Escape Up Return");
        ends_quietly();
    }
    [[nodiscard]] Session saved() const { return Session{load_level(level), {.data = folder / "data"}}; }
    /// The text of them all.
    [[nodiscard]] std::string replays() const {
        std::string text;
        for (const auto& entry : std::filesystem::recursive_directory_iterator{folder / "data/replays"})
            if (entry.is_regular_file()) text += read_file(entry.path());
        return text;
    }
};

} // namespace steeple::test
