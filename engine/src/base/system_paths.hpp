// Where each operating system keeps things. Its source also defines `user_data_folder`.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace steeple::host {

/// None if the system will not say.
std::optional<std::filesystem::path> program_file();

/// What a file or a folder keeps when it is renamed or moved on its disk, and what neither its copies nor its
/// successors have. Empty if there is no such file, or the file system will not say.
std::string file_identity(const std::filesystem::path& path);

} // namespace steeple::host
