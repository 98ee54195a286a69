#pragma once

#include <map>
#include <string>

namespace steeple::host {

/// The game's words for one of the framework's texts, or else that text. In a key each "{}" matches any part, and
/// that part takes the place of the same "{}" in its value.
std::string reword(const std::map<std::string, std::string>& wording, const std::string& text);

} // namespace steeple::host
