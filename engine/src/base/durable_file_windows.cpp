#include "base/durable_file.hpp"
#include "base/durable_file_system.hpp"
#include "base/windows.hpp"

#include <cerrno>

#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>

namespace steeple::host {
namespace fs = std::filesystem;

constexpr int making_flags = _O_CREAT | _O_BINARY | _O_NOINHERIT;
constexpr int may_use = _S_IREAD | _S_IWRITE;

int open_emptied(const fs::path& path) { return _wopen(path.c_str(), making_flags | _O_WRONLY | _O_TRUNC, may_use); }

int open_locked(const fs::path& path) {
    const int descriptor = _wsopen(path.c_str(), making_flags | _O_RDWR, _SH_DENYWR, may_use);
    if (descriptor < 0 && _doserrno == ERROR_SHARING_VIOLATION) errno = EWOULDBLOCK;
    return descriptor;
}

std::uintmax_t file_size_limit() { return UINTMAX_MAX; }

bool sync_file(int descriptor) { return _commit(descriptor) == 0; }

// `move_over` writes through.
void sync_folder(const fs::path& /*folder*/) {}

std::error_code move_over(const fs::path& from, const fs::path& to) {
    // A file cannot be moved or replaced while it is open, and virus scanners open each new one for a moment.
    for (int tries_left = 20;; --tries_left) {
        if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0) return {};
        const DWORD error = GetLastError();
        const bool may_pass = error == ERROR_SHARING_VIOLATION || error == ERROR_ACCESS_DENIED;
        if (!may_pass || tries_left == 0) return {static_cast<int>(error), std::system_category()};
        Sleep(25);
    }
}

void become_writing_thread() { SetThreadPriorityBoost(GetCurrentThread(), TRUE); }

} // namespace steeple::host
