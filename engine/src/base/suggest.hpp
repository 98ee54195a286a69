#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace steeple::host {

/// How many characters must be added, removed or changed.
std::size_t edit_distance(std::string_view from, std::string_view to);

/// " Did you mean 'x'?" for the known name that takes the fewest edits to reach, or "" if there are none.
std::string did_you_mean(std::string_view name, const std::vector<std::string>& known);

} // namespace steeple::host
