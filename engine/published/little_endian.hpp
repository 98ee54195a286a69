#pragma once

#include <cstdint>
#include <string>

namespace steeple::host::published {

/// The lowest `count` bytes of a number.
inline std::string little_endian(std::uint64_t number, int count) {
    std::string bytes;
    for (; count > 0; --count, number >>= 8U) bytes += static_cast<char>(number & 0xFFU);
    return bytes;
}

} // namespace steeple::host::published
