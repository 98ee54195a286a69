// Finds and reads the files in a mod's folder.
#include "base/text_file.hpp"
#include "world/presentation/presentation.hpp"

#include <fmt/format.h>

namespace steeple {
namespace fs = std::filesystem;
namespace {

/// The deleter of a mod's `keep_alive`, so that the folder goes wherever the code does: into worlds and their forks.
struct InFolder {
    std::shared_ptr<const void> code;
    fs::path folder;

    void operator()(const void* /*code*/) { code.reset(); }
};

} // namespace

ModCode with_folder(ModCode mod, fs::path folder) {
    mod.keep_alive = {mod.keep_alive.get(), InFolder{mod.keep_alive, std::move(folder)}};
    return mod;
}

namespace host {

fs::path asset_path(const Owner& owner, const std::string& file) {
    if (owner.id == "program" || owner.presence == Presence::local) return file;
    const auto* home = std::get_deleter<InFolder>(owner.library);
    if (home == nullptr || home->folder.empty())
        throw Error{fmt::format("'{}' cannot be found, since mod '{}' has no folder. Install it as a folder or a zip "
                                "that holds the library and `assets`.",
                                file, owner.id)};
    const fs::path assets = home->folder / "assets";
    const fs::path relative = fs::path{file}.lexically_normal();
    if (relative.empty() || relative.has_root_path() || *relative.begin() == "..")
        throw Error{fmt::format("'{}' is not inside {}. Name a file by its path from there.", file, assets.string())};
    if (auto found = find_ignoring_case(assets, relative)) return *std::move(found);
    throw Error{fmt::format("there is no '{}' in {}. Put it there, or correct its name.", file, assets.string())};
}

} // namespace host
} // namespace steeple
