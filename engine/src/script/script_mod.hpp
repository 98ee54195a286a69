// Lua files as mods. docs/scripts.md is the guide.
#pragma once

#include <steeple/mod_code.hpp>

#include <filesystem>

namespace steeple::host {

/// Runs the file once, to learn what it declares. `name` gives its id if it declares none. A mod.lua may `require` the
/// files beside it. Throws an Error with the file and the line.
ModCode open_script(const std::filesystem::path& file, const std::string& name);

/// Those of a level's folder `scripts`, by name.
struct LevelScripts {
    std::vector<ModCode> mods;
};

} // namespace steeple::host
