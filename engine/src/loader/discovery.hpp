#pragma once

#include <steeple/mod_loader.hpp>

namespace steeple::host {

/// A library that was found. `code` is empty if it could not be opened.
struct Candidate {
    ModStatus status;
    ModCode code = {};
    bool bundled = false;

    [[nodiscard]] bool in_use() const { return status.state == ModState::loaded; }
    void leave_out(ModState state, std::string reason) {
        status.state = state;
        status.reason = std::move(reason);
    }
};

/// By the player's choice or, if there is none, by default.
bool is_switched_on(const ModCode& mod, bool bundled, const ModChoices& choices);

/// The files, and the folders of assets, that `discover_mods` would look at.
std::vector<std::filesystem::path> list_mod_files(const std::filesystem::path& folder);

/// Opens each mod that lies in the folder, bare or in a folder or a zip. Other files are passed over.
std::vector<Candidate> discover_mods(const ModFolder& folder);

} // namespace steeple::host
