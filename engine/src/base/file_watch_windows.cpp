#include "base/file_watch.hpp"

#include "base/windows.hpp"

namespace steeple::host {
namespace fs = std::filesystem;
namespace {

SystemHandle open_existing(const fs::path& file, DWORD access, DWORD sharing) {
    return own_handle(CreateFileW(file.c_str(), access, sharing | FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr,
                                  OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

} // namespace

bool is_being_written(const fs::path& file) {
    const SystemHandle refusing_writers = open_existing(file, GENERIC_READ, 0);
    return refusing_writers == nullptr && GetLastError() == ERROR_SHARING_VIOLATION;
}

std::optional<FileStamp> FileStamp::of(const fs::path& file) {
    const SystemHandle handle = open_existing(file, FILE_READ_ATTRIBUTES, FILE_SHARE_WRITE);
    BY_HANDLE_FILE_INFORMATION facts;
    if (handle == nullptr || GetFileInformationByHandle(handle.get(), &facts) == 0) return std::nullopt;
    const auto join = [](std::uint64_t high, std::uint64_t low) { return high << 32U | low; };
    // A copy keeps its original's time of writing, but not every file system has a time of change.
    FILE_BASIC_INFO times{};
    GetFileInformationByHandleEx(handle.get(), FileBasicInfo, &times, sizeof times);
    const std::int64_t changed = std::max(times.ChangeTime.QuadPart, times.LastWriteTime.QuadPart);
    constexpr std::int64_t unix_epoch = 116'444'736'000'000'000; // in the system's units of 100 ns
    return FileStamp{join(facts.nFileIndexHigh, facts.nFileIndexLow),
                     static_cast<std::int64_t>(join(facts.nFileSizeHigh, facts.nFileSizeLow)),
                     std::chrono::nanoseconds{std::max<std::int64_t>(changed - unix_epoch, 0) * 100}};
}

} // namespace steeple::host
