#include "base/system_paths.hpp"

#include <steeple/paths.hpp>

#include <algorithm>

namespace steeple {
namespace fs = std::filesystem;
namespace host {
const char* linked_home();
}
namespace {

fs::path program_folder() {
    const std::optional<fs::path> program = host::program_file();
    return program ? program->parent_path() : fs::path{STEEPLE_BINARY_DIR} / "bin";
}

bool in_build_tree() {
    std::error_code error;
    const fs::path tree = fs::canonical(STEEPLE_TOP_BINARY_DIR, error);
    const fs::path folder = program_folder();
    return !error && std::mismatch(tree.begin(), tree.end(), folder.begin(), folder.end()).first == tree.end();
}

} // namespace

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
    const fs::path home = home_folder();
    for (const fs::path& tree : {program_folder().parent_path(), home.parent_path().parent_path()})
        if (const fs::path installed = tree / "lib" / "steeple" / "mods"; fs::is_directory(installed, ignored))
            return installed;
    return program_folder() / "mods";
}

} // namespace steeple
