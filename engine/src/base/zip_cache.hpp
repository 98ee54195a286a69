#pragma once

#include <filesystem>

namespace steeple::host {

/// Gives a folder in `cache` that holds the zip's files. It is named after their contents, appears whole or not at all,
/// and is used again while it stays whole. Unpacking removes the copies that nothing has asked for in 30 days.
/// Throws an Error with the cause and the cure; the caller knows the file.
std::filesystem::path unpack_zip(const std::filesystem::path& zip, const std::filesystem::path& cache);

} // namespace steeple::host
