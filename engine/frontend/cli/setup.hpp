// The options that commands share, and the level, mods and settings that they stand for.
#pragma once

#include "frontend/cli/command_line.hpp"

#include <steeple/mod_watcher.hpp>

namespace steeple::cli {

/// LEVEL, --mods, --no-mods, --data and --set.
class Setup {
public:
    void add_options(Command command);
    /// Only --mods, --no-mods and --data.
    void add_mod_options(Command command);

    [[nodiscard]] const Game& game() const { return *game_; }
    /// Without LEVEL, takes the one that was last played for it, if that can still be played.
    void prefer_last_level();
    /// LEVEL, or the game's first.
    [[nodiscard]] std::filesystem::path level_path() const;
    /// Throws an Error if it is bad, or its part for one of the game's own mods is.
    [[nodiscard]] Level level() const;
    /// LEVEL, or one empty screen: for a command that needs a player and no map.
    [[nodiscard]] Level level_or_blank() const;
    /// --data, or the user's.
    [[nodiscard]] std::filesystem::path data_folder() const;
    /// Prints nothing about the mods.
    [[nodiscard]] LoadedMods find_mods() const;
    /// That of the mods that were found last. Null with --no-mods.
    [[nodiscard]] ModWatcher* watcher() const { return watcher_.get(); }
    [[nodiscard]] bool has_level() const { return !level_.empty(); }
    [[nodiscard]] bool has_data_option() const { return !data_.empty(); }
    /// The game's rules, the mods and the --set values. Prints a message for each mod that could not be loaded.
    [[nodiscard]] WorldOptions world_options() const;
    /// The game's rules, and then those.
    [[nodiscard]] std::vector<ModCode> with_rules(std::vector<ModCode> mods) const;
    /// It is good for as long as this is.
    [[nodiscard]] InstalledMods installed_mods() const;

private:
    [[nodiscard]] std::vector<ModFolder> mod_folders() const;

    const Game* game_ = nullptr;
    std::filesystem::path level_;
    std::filesystem::path mods_;
    std::filesystem::path data_;
    bool no_mods_ = false;
    std::vector<std::string> settings_;
    /// Kept for as long as the mods may run, since it notes one that ends the process.
    mutable std::unique_ptr<ModWatcher> watcher_;
};

/// A number, true or false.
std::optional<float> parse_setting_value(std::string text);

void add_json_flag(Command command, bool& target);

/// Prints a message for each mod that a new world has left out.
void print_mod_failures(const World& world);

/// Throws an Error if the level needs a mod that is not on, or names a block that nothing provides.
void require_blocks(const World& world);

} // namespace steeple::cli
