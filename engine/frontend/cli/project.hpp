// The folder of a new mod or game, made from the files in templates/.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace steeple::cli {

struct Project {
    std::filesystem::path folder;
    std::string id;
    /// The folders of templates/ that it is made from.
    std::vector<std::string> templates;
    /// What takes the place of each "@WORD@" in them, besides "@ID@" and "@STEEPLE@".
    std::map<std::string_view, std::string> values;
};

std::string cmake_string(const std::filesystem::path& path);
/// As one word for the system's shell.
std::string shell_word(const std::filesystem::path& path);
/// A valid id for any folder: "My Mod" gives "my_mod", and a name that gives none gives `otherwise`.
std::string id_for_folder(const std::filesystem::path& folder, const std::string& otherwise);

/// Throws an Error, and leaves no file behind, unless the id is valid and the folder is new or empty.
void write_project(const Project& project);

} // namespace steeple::cli
