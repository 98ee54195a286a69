#include "manifest/version.hpp"

#include "base/strings.hpp"

#include <algorithm>

namespace steeple::host {
namespace {

constexpr std::string_view separators = " \t,";

std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + separator.size());
    }
    parts.push_back(text);
    return parts;
}

std::optional<std::int64_t> parse_digits(std::string_view text) {
    return text.find_first_not_of("0123456789") == std::string_view::npos ? parse_integer(text) : std::nullopt;
}

bool is_identifier(std::string_view text) {
    return !text.empty() &&
           lower_case(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") == std::string::npos;
}

std::string_view numbers_of(std::string_view version) { return version.substr(0, version.find_first_of("-+")); }

void skip_separators(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
}

/// Compares only the first `count` numbers.
std::strong_ordering compare_numbers(const Version& a, const Version& b, std::size_t count) {
    return std::lexicographical_compare_three_way(a.numbers.begin(), a.numbers.begin() + count, b.numbers.begin(),
                                                  b.numbers.begin() + count);
}

} // namespace

std::optional<Version> Version::parse(std::string_view text) {
    if (text.starts_with('v')) text.remove_prefix(1);
    text = text.substr(0, text.find('+'));
    const std::vector<std::string_view> numbers = split(numbers_of(text), ".");

    Version version;
    if (numbers.size() > version.numbers.size()) return std::nullopt;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const auto number = parse_digits(numbers[i]);
        if (!number) return std::nullopt;
        version.numbers[i] = *number;
    }

    const std::size_t dash = text.find('-');
    version.is_release = dash == std::string_view::npos;
    if (version.is_release) return version;
    for (const std::string_view part : split(text.substr(dash + 1), ".")) {
        if (!is_identifier(part)) return std::nullopt;
        if (const auto number = parse_digits(part))
            version.prerelease.emplace_back(*number);
        else
            version.prerelease.emplace_back(std::string{part});
    }
    return version;
}

std::optional<VersionRange::Bound> VersionRange::take_bound(std::string_view& text) {
    constexpr std::array<std::pair<std::string_view, Test>, 10> signs{{{">=", Test::at_least},
                                                                       {"<=", Test::at_most},
                                                                       {"==", Test::matches},
                                                                       {"!=", Test::differs},
                                                                       {">", Test::above},
                                                                       {"<", Test::below},
                                                                       {"=", Test::matches},
                                                                       {"^", Test::compatible},
                                                                       {"~", Test::close},
                                                                       {"", Test::matches}}};
    const auto [sign, test] =
        *std::find_if(signs.begin(), signs.end(), [&](const auto& entry) { return text.starts_with(entry.first); });
    text.remove_prefix(sign.size());
    skip_separators(text);
    std::string_view word = text.substr(0, text.find_first_of(" \t,<>"));
    text.remove_prefix(word.size());

    if (word == numbers_of(word))
        while (word.ends_with(".x") || word.ends_with(".*")) word.remove_suffix(2);
    if (word == "*" && test == Test::matches) return Bound{test, {{}, false, {}}, 0};
    const auto version = Version::parse(word);
    if (!version) return std::nullopt;
    return Bound{test, *version, version->is_release ? split(numbers_of(word), ".").size() : version->numbers.size()};
}

std::optional<VersionRange> VersionRange::parse(std::string_view text) {
    VersionRange range;
    const std::vector<std::string_view> alternatives = split(text, "||");
    for (std::string_view rest : alternatives) {
        std::vector<Bound>& bounds = range.alternatives_.emplace_back();
        for (skip_separators(rest); !rest.empty(); skip_separators(rest)) {
            const auto bound = take_bound(rest);
            if (!bound) return std::nullopt;
            bounds.push_back(*bound);
        }
        if (bounds.empty() && alternatives.size() > 1) return std::nullopt;
    }
    return range;
}

bool VersionRange::Bound::admits(const Version& other) const {
    const auto shares = [&](std::size_t count) {
        return other >= version && std::is_eq(compare_numbers(other, version, std::min(count, given)));
    };
    const bool is_whole = given == version.numbers.size();
    const std::strong_ordering order = is_whole ? other <=> version : compare_numbers(other, version, given);
    const bool matches = std::is_eq(order) && other >= version;
    switch (test) {
    case Test::at_least: return other >= version;
    case Test::at_most: return std::is_lteq(order);
    case Test::above: return std::is_gt(order);
    // 2.0.0-rc.1 comes before 2.0.0, but already has the changes that "<2.0.0" is there to keep out.
    case Test::below: return std::is_lt(version.is_release ? compare_numbers(other, version, given) : order);
    case Test::matches: return matches;
    case Test::differs: return !matches;
    case Test::compatible: return shares(version.numbers[0] != 0 ? 1 : version.numbers[1] != 0 ? 2 : 3);
    case Test::close: break;
    }
    return shares(2);
}

bool VersionRange::contains(const Version& version) const {
    return std::any_of(alternatives_.begin(), alternatives_.end(), [&](const std::vector<Bound>& bounds) {
        return std::all_of(bounds.begin(), bounds.end(), [&](const Bound& bound) { return bound.admits(version); });
    });
}

} // namespace steeple::host
