#pragma once

#include <filesystem>

namespace steeple::test {

std::filesystem::path source_dir();
std::filesystem::path binary_dir();
inline std::filesystem::path data_dir() { return source_dir() / "tests" / "data"; }

} // namespace steeple::test
