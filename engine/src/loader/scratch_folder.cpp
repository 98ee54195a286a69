#include "loader/scratch_folder.hpp"

#include <steeple/basics.hpp>

#include <fmt/format.h>

#include <random>

namespace steeple::host {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view scratch_prefix = "steeple-mod-";
constexpr auto scratch_lock = ".in-use";

bool is_left_over(const fs::path& folder) {
    std::error_code error;
    if (!fs::is_directory(fs::symlink_status(folder, error))) return false;
    const auto age = fs::file_time_type::clock::now() - fs::last_write_time(folder, error);
    // Its maker locks it before putting a copy there, unless that is a release that never did.
    const bool has_lock = fs::is_regular_file(fs::symlink_status(folder / scratch_lock, error));
    if (!has_lock || std::distance(fs::directory_iterator{folder, error}, {}) < 2) return age > std::chrono::minutes{1};
    try {
        return FileLock{}.try_lock(folder / scratch_lock);
    } catch (const Error&) { // another user's
        return false;
    }
}

} // namespace

ScratchFolder::ScratchFolder() {
    std::error_code error;
    std::error_code ignored;
    const fs::path temporary = fs::temp_directory_path(error);
    for (fs::directory_iterator entry{temporary, ignored}; entry != fs::directory_iterator{}; entry.increment(ignored))
        if (entry->path().filename().native().starts_with(fs::path{scratch_prefix}.native()) &&
            is_left_over(entry->path()))
            fs::remove_all(entry->path(), ignored);

    std::random_device random;
    path_ = temporary / fmt::format("{}{:08x}{:08x}", scratch_prefix, random(), random());
    if (error || !fs::create_directory(path_, error))
        throw Error{"there is nowhere to put a working copy of it. Set TMPDIR, or on Windows TMP, to a folder that "
                    "you can write to."};
    fs::permissions(path_, fs::perms::owner_all, ignored);
    lock_.emplace().try_lock(path_ / scratch_lock);
}

ScratchFolder::~ScratchFolder() {
    lock_.reset();
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

} // namespace steeple::host
