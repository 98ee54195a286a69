// Writing files so that nothing is lost. Failures are Errors that name the file, the cause and the cure.
#pragma once

#include <filesystem>
#include <string_view>

namespace steeple::host {

/// That of the file in which `write_durably` prepares the new contents. A process that is killed may leave one.
inline constexpr std::string_view draft_extension = ".draft";

/// Makes the folder if need be, and returns once the bytes are on the disk. If the process or the machine stops, the
/// path holds the old contents or the new, never a part. Given `keep_old_as`, the old file is moved there first, and
/// for a moment is only there.
void write_durably(const std::filesystem::path& path, std::string_view bytes,
                   const std::filesystem::path& keep_old_as = {});

/// For a file that need not outlast the process. It gives the cause of a failure, and does not throw.
std::error_code write_scratch_file(const std::filesystem::path& path, std::string_view bytes);

/// Where the system allows, keeps this thread from taking the processor from the one that wakes it.
void become_writing_thread();

/// Keeps other processes, and other locks in this one, from locking a file. It ends with the process at the latest.
class FileLock {
public:
    FileLock() = default;
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock() { release(); }

    /// Makes the file and its folder if need be. False if another has the lock.
    bool try_lock(const std::filesystem::path& path);
    void release();
    [[nodiscard]] bool held() const { return descriptor_ >= 0; }

private:
    int descriptor_ = -1;
};

} // namespace steeple::host
