#include "support/paths.hpp"

namespace steeple::test {

std::filesystem::path source_dir() { return STEEPLE_SOURCE_DIR; }
std::filesystem::path binary_dir() { return STEEPLE_BINARY_DIR; }

} // namespace steeple::test
