#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>

namespace steeple::host {

/// Text for `wanted` that keeps the comments, order and spelling of `text` wherever they still hold. `text` must be
/// decoded, and be one that `parse_json` accepts.
std::string rewrite_json(std::string_view text, const nlohmann::json& wanted);

} // namespace steeple::host
