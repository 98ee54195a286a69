// What saves need of the operating system. Failures are Errors that name the file and the cause.
#pragma once

#include <filesystem>
#include <string_view>

namespace steeple::host {

/// Makes the folder if need be, and returns once the bytes are on the disk. If the process or the machine stops, the
/// path holds the old contents or the new, never a part. Given `keep_old_as`, the old file is moved there first, and
/// for a moment is only there. One writer at a time may use a path.
void write_durably(const std::filesystem::path& path, std::string_view bytes,
                   const std::filesystem::path& keep_old_as = {});

/// Has this thread's writes past the process's limit on file size fail, instead of ending the process; and, where the
/// system allows, keeps it from taking the processor from the thread that wakes it.
void become_writing_thread();

/// Keeps other processes, and other locks in this one, from locking a file. It ends with the process at the latest.
class FileLock {
public:
    FileLock() = default;
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

    /// Makes the file and its folder if need be. False if another has the lock.
    bool try_lock(const std::filesystem::path& path);
    [[nodiscard]] bool held() const { return descriptor_ >= 0; }

private:
    int descriptor_ = -1;
};

} // namespace steeple::host
