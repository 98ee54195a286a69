// For reading text that people type, and for saying what is wrong with it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace steeple {

/// Without the spaces, tabs and no-break spaces at either end.
std::string_view trim(std::string_view text);

/// Changes ASCII letters only.
std::string lower_case(std::string_view text);

/// Removes the text up to and including the first `separator`, or all of it, and gives it without the separator.
std::string_view take_until(std::string_view& text, char separator);

/// The finite number, if the text is that and nothing else.
std::optional<float> parse_float(std::string_view text);

/// A user's text in quotes for a one-line message: shortened, and with control characters and bad bytes escaped.
std::string excerpt(std::string_view text);

/// " Did you mean 'x'?" for the known name that takes the fewest edits to reach, or "" if there are none.
std::string did_you_mean(std::string_view name, const std::vector<std::string>& known);

} // namespace steeple
