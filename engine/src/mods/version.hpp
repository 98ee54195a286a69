#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace steeple::host {

/// A semantic version. The members are in the order of their precedence.
struct Version {
    std::array<std::int64_t, 3> numbers{};
    bool is_release = true;
    /// The parts after the '-'. Numbers come before words.
    std::vector<std::variant<std::int64_t, std::string>> prerelease;

    /// Also takes "1", "1.2" and a leading 'v'.
    static std::optional<Version> parse(std::string_view text);

    bool operator==(const Version&) const = default;
    std::strong_ordering operator<=>(const Version&) const = default;
};

} // namespace steeple::host
