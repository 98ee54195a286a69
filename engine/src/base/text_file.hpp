// Reading and writing files as people save them. Each function throws an Error that names the file.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace steeple::host {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;

std::string read_bytes(const std::filesystem::path& path, std::size_t size_limit = 16 * mebibyte);

/// As `decode_text` gives it.
std::string read_text(const std::filesystem::path& path, std::size_t size_limit = 16 * mebibyte);

/// Empty if it cannot be listed. This one does not throw.
std::vector<std::filesystem::path> sorted_entries(const std::filesystem::path& folder);

/// `folder / relative` as Windows would find it: an exact match of each part, or else one in another letter case.
std::optional<std::filesystem::path> find_ignoring_case(const std::filesystem::path& folder,
                                                        const std::filesystem::path& relative);

} // namespace steeple::host
