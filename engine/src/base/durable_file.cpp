#include "base/durable_file.hpp"

#include "base/durable_file_system.hpp"

#include <steeple/basics.hpp>

#include <fmt/format.h>

#include <cerrno>
#include <random>
#include <utility>

#include <unistd.h>

namespace steeple::host {
namespace fs = std::filesystem;
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

[[noreturn]] void fail(const fs::path& path, std::error_code error) {
    throw Error{fmt::format("{}: cannot be written: {}. Check the folder's permissions and free space.", path.string(),
                            error.message())};
}

void make_folder(const fs::path& folder) {
    std::error_code error;
    if (folder.empty() || fs::is_directory(folder, error)) return;
    if (folder.has_relative_path()) make_folder(folder.parent_path());
    fs::create_directory(folder, error);
    if (error) fail(folder, error == std::errc::file_exists ? std::make_error_code(std::errc::not_a_directory) : error);
    sync_folder(folder.parent_path());
}

std::error_code write_whole(const fs::path& path, std::string_view bytes, bool sync) {
    // The system would answer with a signal that ends the process.
    if (bytes.size() > file_size_limit()) return std::make_error_code(std::errc::file_too_large);
    const int descriptor = open_emptied(path);
    if (descriptor < 0) return last_error();
    std::error_code error;
    while (!error && !bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written >= 0)
            bytes.remove_prefix(static_cast<std::size_t>(written));
        else if (errno != EINTR)
            error = last_error();
    }
    if (!error && sync && !sync_file(descriptor)) error = last_error();
    if (::close(descriptor) != 0 && !error) error = last_error();
    return error;
}

} // namespace

std::error_code write_scratch_file(const fs::path& path, std::string_view bytes) {
    return write_whole(path, bytes, false);
}

void write_durably(const fs::path& path, std::string_view bytes, const fs::path& keep_old_as) {
    make_folder(path.parent_path());
    const fs::path draft = fs::path{path} += fmt::format(".{:08x}{}", std::random_device{}(), draft_extension);
    std::error_code error = write_whole(draft, bytes, true);
    if (!error && !keep_old_as.empty()) {
        error = move_over(path, keep_old_as);
        if (error == std::errc::no_such_file_or_directory) error.clear();
    }
    if (!error) error = move_over(draft, path);
    if (error) {
        ::unlink(draft.string().c_str());
        fail(path, error);
    }
    sync_folder(path.parent_path());
}

void FileLock::release() {
    if (held()) ::close(std::exchange(descriptor_, -1));
}

bool FileLock::try_lock(const fs::path& path) {
    if (held()) return true;
    make_folder(path.parent_path());
    descriptor_ = open_locked(path);
    if (!held() && errno != EWOULDBLOCK) fail(path, last_error());
    return held();
}

} // namespace steeple::host
