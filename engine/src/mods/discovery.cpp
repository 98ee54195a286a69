#include "mods/discovery.hpp"

#include "mods/library.hpp"
#include "mods/library_check.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>

#include <set>

namespace steeple::host {
namespace fs = std::filesystem;
namespace {

/// Enough for a wrapper folder from an archive around `mod/build/`.
constexpr int folder_depth_limit = 3;

bool is_clutter(const fs::path& path) {
    const std::string name = path.filename().string();
    return name.starts_with('.') || name == "__MACOSX" || name == "CMakeFiles";
}

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

bool is_named_like_library(const fs::path& path) {
    const std::string extension = extension_of(path);
    return extension == ".so" || extension == ".dll" || extension == ".dylib";
}

Candidate failure(const fs::path& path, std::string reason) {
    return {{.id = path.stem().string(), .path = path, .state = ModState::failed, .reason = std::move(reason)}};
}

/// Sorted, so that nothing depends on the order in which the system lists them.
std::vector<fs::path> list_folder(const fs::path& folder, std::vector<Candidate>& found) {
    std::vector<fs::path> paths;
    std::error_code error;
    for (fs::directory_iterator entry{folder, error}; entry != fs::directory_iterator{}; entry.increment(error))
        if (!is_clutter(entry->path())) paths.push_back(entry->path());
    if (error && error != std::errc::no_such_file_or_directory)
        found.push_back(failure(folder, fmt::format("the folder cannot be listed: {}. Check it.", error.message())));
    std::sort(paths.begin(), paths.end());
    return paths;
}

/// `depth` counts the folders between the mods folder and the library.
fs::path own_folder(const fs::path& library, int depth) {
    std::error_code ignored;
    fs::path folder = library.parent_path();
    for (int left = depth; left > 0; --left, folder = folder.parent_path())
        if (fs::is_directory(folder / "assets", ignored)) return folder;
    return depth > 0 ? library.parent_path() : fs::path{};
}

/// What one entry of a mods folder holds.
struct Package {
    std::vector<Candidate> mods;
    /// Builds for other systems and helper libraries, which are worth a message only if there is nothing else.
    std::vector<Candidate> foreign;
    /// Links may lead to one file or folder in many ways.
    std::set<fs::path> visited;

    void add(const fs::path& path, int depth) {
        std::error_code ignored;
        if (fs::exists(path, ignored) && !visited.insert(fs::canonical(path, ignored)).second) return;
        if (fs::is_directory(path, ignored)) {
            if (depth < folder_depth_limit)
                for (const fs::path& inner : list_folder(path, mods)) add(inner, depth + 1);
        } else if (is_named_like_library(path) || (depth == 0 && extension_of(path) == ".zip")) {
            if (fs::is_regular_file(path, ignored))
                open(path, depth);
            else
                mods.push_back(failure(path, "it is a broken link, or not a file. Replace it with the library."));
        }
    }

    void open(const fs::path& path, int depth) {
        try {
            const ModCode code = open_mod_library(path, depth > 0);
            const char* description = code.description->description;
            mods.push_back({{code.id(), code.version(), description != nullptr ? description : "", path}, code});
            mods.back().status.folder = own_folder(path, depth);
        } catch (const ForeignLibrary& error) {
            foreign.push_back(failure(path, error.what()));
        } catch (const Error& error) {
            mods.push_back(failure(path, error.what()));
        }
    }
};

} // namespace

std::vector<Candidate> discover_mods(const ModFolder& folder) {
    std::vector<Candidate> found;
    for (const fs::path& path : list_folder(folder.path, found)) {
        Package package;
        package.add(path, 0);
        for (Candidate& candidate : package.mods.empty() ? package.foreign : package.mods) {
            candidate.bundled = folder.bundled;
            found.push_back(std::move(candidate));
        }
    }
    return found;
}

} // namespace steeple::host
