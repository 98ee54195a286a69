// A new mod's folder, made from the files in templates/.
#pragma once

#include <filesystem>
#include <string>

namespace steeple::game {

enum class ModLanguage { cpp, c };

struct ModProject {
    std::filesystem::path folder;
    std::string id;
    ModLanguage language;
    /// The game that its test runs, and the folder that its build links it into. Both are absolute.
    std::filesystem::path program;
    std::filesystem::path mods_folder;

    [[nodiscard]] std::string source() const { return language == ModLanguage::c ? "mod.c" : "mod.cpp"; }
};

/// A valid id for any folder: "My Mod" gives "my_mod".
std::string id_for_folder(const std::filesystem::path& folder);

/// Throws an Error, and leaves no file behind, unless the id is valid and the folder is new or empty.
void write_mod_project(const ModProject& project);

} // namespace steeple::game
