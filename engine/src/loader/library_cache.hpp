#pragma once

#include "loader/quarantine.hpp"
#include "loader/trial_load.hpp"

#include <steeple/mod_loader.hpp>

namespace steeple::host {

/// Stands between the loader and the libraries, so that loading the same folders again opens only what has changed,
/// and nothing that is switched off, or has not been through a Trial.
class LibraryCache {
public:
    explicit LibraryCache(const std::filesystem::path& data_folder)
        : data_folder_{data_folder}, quarantine_{data_folder} {}

    /// An unchanged library gives the same ModCode as the last time.
    LoadedMods load(std::vector<ModFolder> folders, const ModChoices& choices);

private:
    using IsWanted = std::function<bool(const ModCode&)>;

    ModCode open(const std::filesystem::path& library, const std::function<ModCode()>& open_it,
                 const IsWanted& is_wanted, Trial& trial);
    /// What a trial says of a build, now or earlier. Throws an Error if it is deadly.
    std::string describe(const Build& build, Trial& trial);
    [[nodiscard]] std::filesystem::path description_file(const Build& build) const;

    std::filesystem::path data_folder_;
    Quarantine quarantine_;
    /// By digest: those of this load, and of the one before.
    std::map<std::string, ModCode> opened_;
    std::map<std::string, ModCode> earlier_;
    /// By digest, for the builds that have passed their trial.
    std::map<std::string, std::string> descriptions_;
    std::vector<RefusedBuild> refusals_;
    bool is_first_load_ = true;
};

} // namespace steeple::host
