// The pieces that the text formats' parsers share.
#pragma once

#include <charconv>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <steeple/strings.hpp>

namespace steeple::host {

/// The number, if the text is that and nothing else, with an optional sign, and it fits. It may be infinite or NaN.
template <class T, class... Base>
std::optional<T> parse_number(std::string_view text, Base... base) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    T number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional{number} : std::nullopt;
}

inline std::optional<std::int64_t> parse_integer(std::string_view text) { return parse_number<std::int64_t>(text); }

} // namespace steeple::host
