// The pieces that the text formats' parsers share.
#pragma once

#include <charconv>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace steeple::host {

/// Without the spaces, tabs and no-break spaces at either end.
std::string_view trim(std::string_view text);

/// Changes ASCII letters only.
std::string lower_case(std::string_view text);

/// Removes the text up to and including the first `separator`, or all of it, and gives it without the separator.
std::string_view take_until(std::string_view& text, char separator);

/// The number, if the text is that and nothing else, with an optional sign, and it fits. It may be infinite or NaN.
template <class T, class... Base>
std::optional<T> parse_number(std::string_view text, Base... base) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    T number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional{number} : std::nullopt;
}

inline std::optional<std::int64_t> parse_integer(std::string_view text) { return parse_number<std::int64_t>(text); }

/// A finite one.
inline std::optional<float> parse_float(std::string_view text) {
    const std::optional<float> number = parse_number<float>(text);
    return number && std::isfinite(*number) ? number : std::nullopt;
}

/// A user's text in quotes for a one-line message: shortened, and with control characters and bad bytes escaped.
std::string excerpt(std::string_view text);

} // namespace steeple::host
