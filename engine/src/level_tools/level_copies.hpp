// Whole levels, copied for editing or packed for sharing.
#pragma once

#include <steeple/level.hpp>

namespace steeple::host {

/// The path itself if it is a text or PNG level's whose settings, if any, are JSON. Otherwise that of such a copy, made
/// in a new folder of `shelf`.
std::filesystem::path editable_level(const std::filesystem::path& path, const std::filesystem::path& shelf);
/// The same, but always a copy.
std::filesystem::path copy_level(const std::filesystem::path& path, const std::filesystem::path& shelf);
/// One in `shelf` that does not exist, named after a title.
std::filesystem::path free_level_folder(const std::filesystem::path& shelf, const std::string& title);

/// Zips all the files of the level's folder, and `extras`, which are contents by name. `zip` is replaced only by one
/// that opens as the same level.
void pack_level(const std::filesystem::path& path, const std::filesystem::path& zip,
                const std::map<std::string, std::string>& extras);

} // namespace steeple::host
