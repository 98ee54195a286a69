// Semantic versions, and ranges of them. docs/mods.md gives the syntax.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace steeple::host {

/// The members are in the order of their precedence.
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

class VersionRange {
public:
    /// Such as ">=1.2 <2" or "^1.4 || 3.x". An empty text holds every version.
    static std::optional<VersionRange> parse(std::string_view text);

    [[nodiscard]] bool contains(const Version& version) const;

private:
    enum class Test { at_least, at_most, above, below, matches, differs, compatible, close };
    struct Bound {
        Test test;
        Version version;
        /// How many of its numbers were written.
        std::size_t given;

        [[nodiscard]] bool admits(const Version& other) const;
    };
    /// Removes one bound from the front of the text.
    static std::optional<Bound> take_bound(std::string_view& text);

    /// A version must meet every bound of one of these.
    std::vector<std::vector<Bound>> alternatives_;
};

} // namespace steeple::host
