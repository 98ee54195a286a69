#include "replay/durable_file.hpp"

#include <steeple/basics.hpp>

#include <fmt/core.h>

#include <cerrno>
#include <csignal>
#include <fcntl.h>
#include <pthread.h>
#include <sys/file.h>
#include <unistd.h>

namespace steeple::host {
namespace fs = std::filesystem;
namespace {

constexpr mode_t anyone_may_use = 0666; // less the user's umask

[[noreturn]] void fail(const fs::path& path, int error) {
    throw Error{fmt::format("{} cannot be written: {}", path.string(), std::generic_category().message(error))};
}

/// Makes a folder's list of names durable. Some file systems cannot, and nothing more can be done on those.
void sync_folder(const fs::path& folder) {
    const int descriptor = ::open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return;
    ::fsync(descriptor);
    ::close(descriptor);
}

void make_folder(const fs::path& folder) {
    std::error_code error;
    if (folder.empty() || fs::is_directory(folder, error)) return;
    if (folder.has_relative_path()) make_folder(folder.parent_path());
    fs::create_directory(folder, error);
    if (error) fail(folder, error == std::errc::file_exists ? ENOTDIR : error.value());
    sync_folder(folder.parent_path());
}

/// Gives 0 or the error's number.
int write_and_sync(const fs::path& path, std::string_view bytes) {
    const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, anyone_may_use);
    if (descriptor < 0) return errno;
    int error = 0;
    while (error == 0 && !bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written >= 0)
            bytes.remove_prefix(static_cast<std::size_t>(written));
        else if (errno != EINTR)
            error = errno;
    }
    if (error == 0 && ::fsync(descriptor) != 0) error = errno;
    if (::close(descriptor) != 0 && error == 0) error = errno;
    return error;
}

} // namespace

void write_durably(const fs::path& path, std::string_view bytes, const fs::path& keep_old_as) {
    make_folder(path.parent_path());
    // A fixed name, so that killed processes do not leave drafts piling up.
    const fs::path draft = fs::path{path} += ".new";
    int error = write_and_sync(draft, bytes);
    if (error == 0 && !keep_old_as.empty() && ::rename(path.c_str(), keep_old_as.c_str()) != 0 && errno != ENOENT)
        error = errno;
    if (error == 0 && ::rename(draft.c_str(), path.c_str()) != 0) error = errno;
    if (error != 0) {
        ::unlink(draft.c_str());
        fail(path, error);
    }
    sync_folder(path.parent_path());
}

void become_writing_thread() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
#ifdef SCHED_BATCH
    const sched_param no_priority{};
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &no_priority);
#endif
}

FileLock::~FileLock() {
    if (held()) ::close(descriptor_);
}

bool FileLock::try_lock(const fs::path& path) {
    if (held()) return true;
    make_folder(path.parent_path());
    const int descriptor = ::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, anyone_may_use);
    if (descriptor < 0) fail(path, errno);
    if (::flock(descriptor, LOCK_EX | LOCK_NB) == 0) {
        descriptor_ = descriptor;
        return true;
    }
    const int error = errno;
    ::close(descriptor);
    if (error != EWOULDBLOCK) fail(path, error);
    return false;
}

} // namespace steeple::host
