// A whole game as a value. Link steeple::game to run one. docs/your-own-game.md is the guide.
#pragma once

#include <steeple/assets.hpp>
#include <steeple/frontend.hpp>
#include <steeple/look.hpp>
#include <steeple/paths.hpp>
#include <steeple/sprites.hpp>

#include <functional>
#include <map>
#include <memory>

namespace steeple {

struct Game {
    /// It also names the folder for saves and settings.
    std::string name;
    std::string version = "0.0.0";
    /// They are made essential, and are set up before any mod. Without them the rules are the stock ones.
    ModCode rules = {};
    /// At least one: folders or maps from Tiled in `assets / "levels"`. A win leads to the next.
    std::vector<std::string> levels = {};
    std::filesystem::path assets = assets_folder();
    /// How much of the world is shown, in pixels: from 160 x 90 to 1920 x 1080.
    Point view{screen_width, screen_height};
    /// The player and the ghosts. It needs the animation "idle", and may have one named for each other Pose.
    AnimatedSprite hero = {};
    /// From the framework's words to the game's own. Each "{}" stands for the same part in both, in turn.
    std::map<std::string, std::string> wording = {};
    /// May throw an Error for assets, or a level, that it cannot show.
    std::function<std::unique_ptr<Look>(const Assets&, const Level&)> look = {};
    /// Set up after the player's mods, unless one of those has the same id. One that cannot be set up with its part of
    /// a level.json makes the level an error.
    std::vector<ModCode> mods = {};
    /// Adds Steeple's sample mods, and the commands that start mods, levels and games.
    bool has_toolkit = false;
};

/// The whole of `main`: the window and the commands. Gives the exit status, and throws nothing.
int run(const Game& game, int argument_count, char** arguments);

/// As those of frontend.hpp, in a game's look.
void play(const Game& game, Session& session, const PlayOptions& options = {});
void save_screenshot(const Game& game, const World& world, const std::filesystem::path& file);

} // namespace steeple
