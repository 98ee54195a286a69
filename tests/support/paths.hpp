#pragma once

#include <filesystem>

namespace steeple::test {

std::filesystem::path source_dir();
std::filesystem::path binary_dir();
/// One that CMake has built from tests/support/libraries.
inline std::filesystem::path library_path(const std::string& name) {
    return binary_dir() / "tests" / "libraries" / (name + ".so");
}
inline std::filesystem::path data_dir() { return source_dir() / "tests" / "data"; }

} // namespace steeple::test
