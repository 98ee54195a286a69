#include "mods/version.hpp"

#include "support/strings.hpp"

namespace steeple::host {

std::optional<Version> Version::parse(std::string_view text) {
    if (text.starts_with('v')) text.remove_prefix(1);
    text = text.substr(0, text.find('+'));
    std::string_view numbers = take_until(text, '-');

    Version version;
    for (std::int64_t& number : version.numbers) {
        const auto parsed = parse_integer(take_until(numbers, '.'));
        if (!parsed) return std::nullopt;
        number = *parsed;
        if (numbers.empty()) break;
    }
    if (!numbers.empty()) return std::nullopt;

    version.is_release = text.empty();
    while (!text.empty()) {
        const std::string_view part = take_until(text, '.');
        if (const auto number = parse_integer(part))
            version.prerelease.emplace_back(*number);
        else
            version.prerelease.emplace_back(std::string{part});
    }
    return version;
}

} // namespace steeple::host
