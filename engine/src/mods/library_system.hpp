// What library.cpp needs of each operating system.
#pragma once

#include <filesystem>
#include <memory>

namespace steeple::host {

/// Loads `bytes`, which have been checked, from a private file with the original's name. Throws an Error.
std::shared_ptr<void> load_copy(const std::filesystem::path& original, std::string_view bytes, bool siblings);

/// Null if the library exports no such name.
void* find_export(void* library, const char* name);

} // namespace steeple::host
