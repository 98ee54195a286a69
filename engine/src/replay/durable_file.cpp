#include "replay/durable_file.hpp"

#include "replay/durable_file_system.hpp"

#include <steeple/basics.hpp>

#include <fmt/format.h>

#include <cerrno>

#include <unistd.h>

namespace steeple::host {
namespace fs = std::filesystem;
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

[[noreturn]] void fail(const fs::path& path, std::error_code error) {
    throw Error{fmt::format("{} cannot be written: {}", path.string(), error.message())};
}

void make_folder(const fs::path& folder) {
    std::error_code error;
    if (folder.empty() || fs::is_directory(folder, error)) return;
    if (folder.has_relative_path()) make_folder(folder.parent_path());
    fs::create_directory(folder, error);
    if (error) fail(folder, error == std::errc::file_exists ? std::make_error_code(std::errc::not_a_directory) : error);
    sync_folder(folder.parent_path());
}

std::error_code write_and_sync(const fs::path& path, std::string_view bytes) {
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
    if (!error && !sync_file(descriptor)) error = last_error();
    if (::close(descriptor) != 0 && !error) error = last_error();
    return error;
}

} // namespace

void write_durably(const fs::path& path, std::string_view bytes, const fs::path& keep_old_as) {
    make_folder(path.parent_path());
    // A fixed name, so that killed processes do not leave drafts piling up.
    const fs::path draft = fs::path{path} += ".new";
    std::error_code error = write_and_sync(draft, bytes);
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

FileLock::~FileLock() {
    if (held()) ::close(descriptor_);
}

bool FileLock::try_lock(const fs::path& path) {
    if (held()) return true;
    make_folder(path.parent_path());
    descriptor_ = open_locked(path);
    if (!held() && errno != EWOULDBLOCK) fail(path, last_error());
    return held();
}

} // namespace steeple::host
