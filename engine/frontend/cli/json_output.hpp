// What --json prints. The JSON library is kept to one file because it is slow to compile.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace steeple::cli {

using JsonValue = std::variant<std::nullptr_t, bool, std::int64_t, double, std::string, std::vector<std::string>>;
/// The keys are printed in this order.
using JsonObject = std::vector<std::pair<std::string, JsonValue>>;

void print_json(const JsonObject& object);
void print_json_array(const std::vector<JsonObject>& objects);

} // namespace steeple::cli
