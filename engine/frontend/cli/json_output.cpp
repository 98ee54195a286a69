#include "frontend/cli/json_output.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace steeple::cli {
namespace {

using Json = nlohmann::ordered_json;

Json to_json(const JsonObject& object) {
    Json json = Json::object();
    for (const auto& [key, value] : object) json[key] = std::visit([](const auto& it) { return Json(it); }, value);
    return json;
}

/// File names and mods' text need not be valid UTF-8, and only ASCII output has all control characters escaped.
void print(const Json& json) { fmt::print("{}\n", json.dump(2, ' ', true, Json::error_handler_t::replace)); }

} // namespace

void print_json(const JsonObject& object) { print(to_json(object)); }

void print_json_array(const std::vector<JsonObject>& objects) {
    Json array = Json::array();
    for (const JsonObject& object : objects) array.push_back(to_json(object));
    print(array);
}

} // namespace steeple::cli
