#include "base/system_paths.hpp"

#include <steeple/basics.hpp>
#include <steeple/paths.hpp>

#include <fmt/format.h>

#include <cstdlib>

#include <fcntl.h>
#include <sys/stat.h>

namespace steeple {
namespace fs = std::filesystem;
namespace {

/// The XDG specification says to ignore a relative path.
std::optional<fs::path> folder_from_environment(const char* variable) {
    const char* value = std::getenv(variable);
    if (value == nullptr || !fs::path{value}.is_absolute()) return std::nullopt;
    return value;
}

} // namespace

std::optional<fs::path> host::program_file() {
    std::error_code error;
    fs::path program = fs::read_symlink("/proc/self/exe", error);
    if (error) return std::nullopt;
    return program;
}

std::string host::file_identity(const fs::path& path) {
    // Inodes' numbers are soon used again, and devices' numbers change from one start of the machine to the next.
    struct statx facts {};
    if (statx(AT_FDCWD, path.c_str(), 0, STATX_INO | STATX_BTIME, &facts) != 0 || (facts.stx_mask & STATX_BTIME) == 0)
        return "";
    return fmt::format("{}-{}.{}", facts.stx_ino, facts.stx_btime.tv_sec, facts.stx_btime.tv_nsec);
}

fs::path user_data_folder() {
    if (const auto data = folder_from_environment("XDG_DATA_HOME")) return *data / "steeple";
    if (const auto home = folder_from_environment("HOME")) return *home / ".local" / "share" / "steeple";
    throw Error{"there is no folder for saves and settings, as neither HOME nor XDG_DATA_HOME is set. Set one, or pass "
                "--data DIR."};
}

} // namespace steeple
