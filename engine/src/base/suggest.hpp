#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <steeple/strings.hpp>

namespace steeple::host {

/// How many characters must be added, removed or changed.
std::size_t edit_distance(std::string_view from, std::string_view to);

} // namespace steeple::host
