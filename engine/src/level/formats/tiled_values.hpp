// Reads the members that Tiled's maps, tilesets, layers and objects share. Any of the wrong type throws a
// json::exception.
#pragma once

#include "base/strings.hpp"

#include <steeple/drawing.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace steeple::host::tiled {

using nlohmann::json;

inline const json& list(const json& holder, const char* key) {
    static const json none = json::array();
    return holder.contains(key) ? holder.at(key) : none;
}

/// Kept within 2^24 of zero, so that sums of them are safe.
inline float number(const json& holder, const char* key, float absent = 0) {
    constexpr double limit = 1 << 24;
    return static_cast<float>(std::clamp(holder.value(key, double{absent}), -limit, limit));
}
inline int whole(const json& holder, const char* key, int absent = 0) {
    return static_cast<int>(number(holder, key, static_cast<float>(absent)));
}

/// XML has 0 and 1 for these.
inline bool flag(const json& holder, const char* key, bool absent = false) {
    return holder.contains(key) ? holder.at(key) != false && holder.at(key) != 0 : absent;
}

/// Only Tiled 1.9 calls it "class" in its files.
inline std::string class_of(const json& holder) {
    return std::string{trim(holder.value("class", holder.value("type", "")))};
}

/// The custom properties, by name.
inline json properties_of(const json& holder) {
    json all = json::object();
    for (const json& property : list(holder, "properties"))
        all[property.at("name").get<std::string>()] = property.at("value");
    return all;
}

/// From "#RRGGBB" or "#AARRGGBB". It is opaque.
inline std::optional<Rgba> colour_of(std::string_view text) {
    const auto bits = parse_number<std::uint32_t>(text.substr(text.starts_with('#') ? 1 : 0), 16);
    if (!bits) return {};
    return Rgba{static_cast<std::uint8_t>(*bits >> 16U), static_cast<std::uint8_t>(*bits >> 8U),
                static_cast<std::uint8_t>(*bits)};
}

} // namespace steeple::host::tiled
