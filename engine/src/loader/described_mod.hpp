// Mods with no code, and what any mod says of itself.
#pragma once

#include <steeple/mod_loader.hpp>

namespace steeple::host {

/// The mod of a folder that has only `assets` or a mod.json. `name` is that of the folder, or of its zip.
ModCode open_asset_mod(const std::filesystem::path& folder, const std::string& name);

/// All that a mod says of itself.
ModStatus status_of_code(const ModCode& mod);

} // namespace steeple::host
