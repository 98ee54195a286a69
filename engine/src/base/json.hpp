#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>

namespace steeple::host {

/// Allows comments and whatever `decode_text` does. Refuses a key given twice, and nesting past `depth_limit`.
/// Throws an Error that begins with `source`, the line and the column.
nlohmann::json parse_json(std::string_view text, const std::string& source, int depth_limit = 64);

} // namespace steeple::host
