#include "base/file_watch.hpp"

#include <csignal>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace steeple::host {
namespace fs = std::filesystem;

bool is_being_written(const fs::path& file) {
    const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return false;
    // A writer that comes during the lease is announced by a signal, which must be one that is ignored by default.
    fcntl(descriptor, F_SETSIG, SIGURG);
    const bool refused = fcntl(descriptor, F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;
    close(descriptor);
    return refused;
}

std::optional<FileStamp> FileStamp::of(const fs::path& file) {
    struct stat facts {};
    if (stat(file.c_str(), &facts) != 0) return std::nullopt;
    return FileStamp{facts.st_ino, facts.st_size,
                     std::chrono::seconds{facts.st_ctim.tv_sec} + std::chrono::nanoseconds{facts.st_ctim.tv_nsec}};
}

} // namespace steeple::host
