#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <string_view>

namespace steeple::host {

/// 64-bit FNV-1a. Files hold its results, so it must never change. It finds accidents, not forgeries.
class Digest {
public:
    void add_byte(std::uint8_t byte) { value_ = (value_ ^ byte) * 0x100000001b3U; }
    void add_bytes(std::string_view bytes) {
        for (const char byte : bytes) add_byte(static_cast<std::uint8_t>(byte));
    }
    void add(std::string_view text) {
        add(text.size());
        add_bytes(text);
    }
    /// Seven bits at a time, so that small numbers are quick.
    template <std::integral T>
    void add(T number) {
        auto rest = static_cast<std::uint64_t>(number);
        for (; rest >= 0x80; rest >>= 7U) add_byte(static_cast<std::uint8_t>(rest | 0x80U));
        add_byte(static_cast<std::uint8_t>(rest));
    }
    void add(float number) { add(std::bit_cast<std::uint32_t>(number)); }
    template <class... Parts>
    void add_all(const Parts&... parts) {
        (add(parts), ...);
    }

    [[nodiscard]] std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 0xcbf29ce484222325U;
};

inline std::uint64_t checksum(std::string_view bytes) {
    Digest digest;
    digest.add_bytes(bytes);
    return digest.value();
}

} // namespace steeple::host
