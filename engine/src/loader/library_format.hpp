// What the checks of each system's libraries share.
#pragma once

#include "loader/library_check.hpp"

#include <cstring>

namespace steeple::host {

/// Throws an Error unless the bytes begin like a library for `system`, which is "Linux" or "Windows".
void require_system(std::string_view bytes, std::string_view system);

/// These throw an Error that says that the file is cut off.
void require_range(std::string_view bytes, std::uint64_t offset, std::uint64_t size);
template <class T>
T read_at(std::string_view bytes, std::uint64_t offset) {
    require_range(bytes, offset, sizeof(T));
    T value;
    std::memcpy(&value, bytes.data() + offset, sizeof(T));
    return value;
}

ForeignLibrary wrong_processor(std::string_view its, std::string_view own);
Error not_shared();

} // namespace steeple::host
