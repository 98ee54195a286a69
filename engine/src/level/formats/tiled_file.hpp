// Tiled's files, in XML or in JSON. Each function throws an Error that begins with the file's name.
#pragma once

#include <nlohmann/json.hpp>

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace steeple::host {

/// A map or a tileset, in the shape that Tiled's JSON has.
nlohmann::json read_tiled_file(const std::filesystem::path& file);
/// The `count` cells of a tile layer, however they are encoded. `place` begins an error.
std::vector<std::uint32_t> read_tiled_cells(const nlohmann::json& layer, std::size_t count, const std::string& place);

} // namespace steeple::host
