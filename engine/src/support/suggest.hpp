#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace steeple::host {

/// " Did you mean 'x'?" for the known name that takes the fewest edits to reach, or "" if there are none.
std::string did_you_mean(std::string_view name, const std::vector<std::string>& known);

} // namespace steeple::host
