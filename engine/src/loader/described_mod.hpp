// Mods whose description is text, and not a struct in a library.
#pragma once

#include <steeple/mod_loader.hpp>

#include <nlohmann/json_fwd.hpp>

#include <deque>

namespace steeple::host {

/// A steeple_mod with the strings that it points to. At first its recipe does nothing.
class OwnedDescription {
public:
    OwnedDescription();
    OwnedDescription(const OwnedDescription&) = delete;

    const char* keep(std::string text) { return texts_.emplace_back(std::move(text)).c_str(); }
    /// Takes on what a mod.json says. Without an id there, it is made from `name`. Throws an Error that names `source`.
    void read(const nlohmann::json& manifest, const std::string& source, const std::string& name);

    steeple_mod plain{};
    steeple_recipe recipe{};

private:
    std::deque<std::string> texts_;
    std::deque<std::vector<const char*>> lists_;
};

/// The mod of a folder that has only `assets` or a mod.json. `name` is that of the folder, or of its zip.
ModCode open_asset_mod(const std::filesystem::path& folder, const std::string& name);

/// All that a mod says of itself.
ModStatus status_of_code(const ModCode& mod);

} // namespace steeple::host
