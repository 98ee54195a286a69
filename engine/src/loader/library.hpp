#pragma once

#include <steeple/mod_code.hpp>

#include <filesystem>

namespace steeple::host {

/// Loads a private copy of a mod's library, so that the file may be replaced while it runs, and checks what it says
/// about itself. With `siblings`, libraries that it links against (through $ORIGIN, on Linux) are found beside the
/// original.
/// Throws an Error with the cause and the cure; the caller knows the file.
ModCode open_mod_library(const std::filesystem::path& path, bool siblings);

} // namespace steeple::host
