#pragma once

#include "mods/death_notes.hpp"

#include <steeple/mod_loader.hpp>

namespace steeple::host {

/// Stands between the loader and the libraries, so that loading the same folders again opens only what has changed,
/// and nothing that is known to be deadly.
class LibraryCache {
public:
    explicit LibraryCache(const std::filesystem::path& data_folder) : notes_{data_folder} {}

    /// An unchanged library gives the same ModCode as the last time. After the first load, when there is a game to
    /// lose, each new one is tried in a child process first.
    LoadedMods load(std::vector<ModFolder> folders, const ModChoices& choices);

private:
    ModCode open(const std::filesystem::path& library, const std::function<ModCode()>& open_it);

    DeathNotes notes_;
    /// By digest: those of this load, and of the one before.
    std::map<std::string, ModCode> opened_;
    std::map<std::string, ModCode> earlier_;
    std::vector<Verdict> verdicts_;
    bool is_first_load_ = true;
};

} // namespace steeple::host
