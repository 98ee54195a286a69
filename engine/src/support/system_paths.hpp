// Where each operating system keeps things. Its source also defines `user_data_folder`.
#pragma once

#include <filesystem>
#include <optional>

namespace steeple::host {

/// None if the system will not say.
std::optional<std::filesystem::path> program_file();

} // namespace steeple::host
