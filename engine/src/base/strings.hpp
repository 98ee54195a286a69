// The pieces that the text formats' parsers share.
#pragma once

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

/// A whole decimal number with an optional sign, if the text is that and nothing else, and it fits.
std::optional<std::int64_t> parse_integer(std::string_view text);

/// A user's text in quotes for a one-line message: shortened, and with control characters and bad bytes escaped.
std::string excerpt(std::string_view text);

} // namespace steeple::host
