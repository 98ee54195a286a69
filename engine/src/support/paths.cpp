#include <steeple/basics.hpp>
#include <steeple/paths.hpp>

#include <algorithm>
#include <cstdlib>

namespace steeple {
namespace fs = std::filesystem;
namespace host {
const char* linked_home();
}
namespace {

fs::path program_folder() {
    std::error_code error;
    const fs::path program = fs::read_symlink("/proc/self/exe", error);
    return error ? fs::path{STEEPLE_BINARY_DIR} / "bin" : program.parent_path();
}

bool in_build_tree() {
    std::error_code error;
    const fs::path tree = fs::canonical(STEEPLE_TOP_BINARY_DIR, error);
    const fs::path folder = program_folder();
    return !error && std::mismatch(tree.begin(), tree.end(), folder.begin(), folder.end()).first == tree.end();
}

/// The XDG specification says to ignore a relative path.
std::optional<fs::path> folder_from_environment(const char* variable) {
    const char* value = std::getenv(variable);
    if (value == nullptr || !fs::path{value}.is_absolute()) return std::nullopt;
    return value;
}

} // namespace

fs::path user_data_folder() {
    if (const auto data = folder_from_environment("XDG_DATA_HOME")) return *data / "steeple";
    if (const auto home = folder_from_environment("HOME")) return *home / ".local" / "share" / "steeple";
    throw Error{"there is no folder for saves and settings, as neither HOME nor XDG_DATA_HOME is set. Set one, or pass "
                "--data DIR."};
}

std::optional<fs::path> checkout_folder() {
    if (!in_build_tree()) return std::nullopt;
    return STEEPLE_SOURCE_DIR;
}

fs::path home_folder() {
    std::error_code ignored;
    for (const fs::path& folder : {program_folder(), program_folder().parent_path() / "share" / "steeple"})
        if (fs::is_directory(folder / "assets", ignored)) return folder;
    return host::linked_home();
}

fs::path bundled_mods_folder() {
    if (in_build_tree()) return fs::path{STEEPLE_BINARY_DIR} / "mods";
    std::error_code ignored;
    const fs::path installed = program_folder().parent_path() / "lib" / "steeple" / "mods";
    return fs::is_directory(installed, ignored) ? installed : program_folder() / "mods";
}

} // namespace steeple
