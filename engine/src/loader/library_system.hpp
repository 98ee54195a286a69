// What library.cpp needs of each operating system.
#pragma once

#include <filesystem>
#include <memory>

namespace steeple::host {

/// Loads `bytes`, which have been checked, from a private copy. Throws an Error.
std::shared_ptr<void> load_copy(const std::filesystem::path& original, std::string_view bytes, bool siblings);

/// Writes that file, for `load_copy`. Throws an Error.
void write_copy(const std::filesystem::path& copy, std::string_view bytes);

/// Null if the library exports no such name.
void* find_export(void* library, const char* name);

} // namespace steeple::host
