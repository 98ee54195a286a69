// Finds mods' libraries, loads them and puts them in order. docs/mods.md gives the rules.
#pragma once

#include <steeple/world.hpp>

namespace steeple {

/// Is given each library's file and the function that opens it. It may give other code, or throw an Error with a
/// reason.
using LibraryOpener = std::function<ModCode(const std::filesystem::path&, const std::function<ModCode()>&)>;

struct ModFolder {
    std::filesystem::path path;
    /// It holds samples, of which those that change the rules are off until enabled.
    bool bundled = false;
    /// Where its zips are unpacked. By default, `.cache` inside it.
    std::filesystem::path cache = {};
    /// By default each library is simply opened.
    LibraryOpener opener = {};
};

/// Where the game unpacks zips.
std::filesystem::path mod_cache_folder(const std::filesystem::path& data_folder);

/// The bundled samples, `mods` in the data folder and, for a program in the build tree, the checkout's `mods`.
std::vector<ModFolder> default_mod_folders(const std::filesystem::path& data_folder);

/// The mods that the player has switched on or off, by id.
using ModChoices = std::map<std::string, bool>;

/// None if the folder has no record yet. Both throw an Error if the record is damaged, and leave it as it is.
ModChoices load_mod_choices(const std::filesystem::path& data_folder);
void save_mod_choice(const std::filesystem::path& data_folder, const std::string& id, bool enabled);

enum class ModState {
    loaded,
    disabled,
    /// Another copy with the same id is used instead.
    superseded,
    failed,
};

struct ModStatus {
    /// For a file that could not say its id, its name without the extension.
    std::string id = {};
    std::string version = {};
    std::string description = {};
    /// The file that the player installed, which changes when the mod does: its library, or the zip that holds that.
    std::filesystem::path path = {};
    ModState state = ModState::loaded;
    /// Why it is in that state and, unless it is loaded, the cure.
    std::string reason = {};
    /// The mod's own folder, whose `assets` holds its images and sounds: the nearest one at or above the library that
    /// has `assets`, or else the library's. For a zip it is in the unpacked copy. Empty for a bare library.
    std::filesystem::path folder = {};
    /// What it says of itself for people. Any may be empty.
    std::string name = {}, author = {}, url = {};
};

struct LoadedMods {
    /// For `WorldOptions::mods`: each after those that it depends on, and otherwise by id.
    std::vector<ModCode> code;
    /// Of everything found, by id.
    std::vector<ModStatus> statuses;

    /// Marks the mods that a world has left out as failed.
    void note_failures(const std::vector<ModFailure>& failures);
};

/// A bad mod only gets a status that says so, and a folder that does not exist holds no mods. Opening a library runs
/// its static constructors and its entry function, even if it then turns out to be disabled.
LoadedMods load_mods(const std::vector<ModFolder>& folders, const ModChoices& choices = {});

} // namespace steeple
