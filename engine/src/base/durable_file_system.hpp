// What durable_file.cpp needs of each operating system. Its source also defines `become_writing_thread`.
#pragma once

#include <filesystem>

namespace steeple::host {

/// These two make the file if need be, and give a descriptor, or -1 with errno set.
int open_emptied(const std::filesystem::path& path);
/// EWOULDBLOCK means that another has the lock.
int open_locked(const std::filesystem::path& path);

/// The most bytes that this process may put in one file.
std::uintmax_t file_size_limit();

/// Waits until what was written is on the disk. False, with errno set, if it fails.
bool sync_file(int descriptor);
/// Makes a folder's list of names durable. Some file systems cannot, and nothing more can be done on those.
void sync_folder(const std::filesystem::path& folder);
/// Renames a file, over any that has the new name.
std::error_code move_over(const std::filesystem::path& from, const std::filesystem::path& to);

} // namespace steeple::host
