#include "loader/discovery.hpp"

#include "base/strings.hpp"
#include "base/text_file.hpp"
#include "base/zip_cache.hpp"
#include "level/level_files.hpp"
#include "loader/described_mod.hpp"
#include "loader/library.hpp"
#include "loader/library_check.hpp"
#include "script/script_mod.hpp"

#include <fmt/format.h>

#include <array>
#include <set>

namespace steeple::host {
namespace fs = std::filesystem;
namespace {

/// Enough for a wrapper folder from an archive around `mod/bin/linux/x86_64/`.
constexpr int folder_depth_limit = 6;

bool is_clutter(const fs::path& path) {
    const std::string name = path.filename().string();
    return name.starts_with('.') || name == "__MACOSX" || name == "CMakeFiles";
}

bool is_named_like_library(const fs::path& path) {
    const std::string extension = extension_of(path);
    return extension == ".so" || extension == ".dll" || extension == ".dylib";
}

bool is_named_like_archive(const fs::path& path) {
    constexpr std::array extensions{".zip", ".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".zst"};
    return std::ranges::count(extensions, extension_of(path)) > 0;
}

Candidate failure(const fs::path& path, std::string reason) {
    const fs::path name = extension_of(path.stem()) == ".tar" ? path.stem().stem() : path.stem();
    return {{.id = name.string(), .path = path, .state = ModState::failed, .reason = std::move(reason)}};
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
    const LibraryOpener& opener;
    /// Of its file or folder.
    std::string name;
    std::vector<Candidate> mods = {};
    /// Builds for other systems, helper libraries and archives, which are worth a message only if there is nothing
    /// else.
    std::vector<Candidate> foreign = {};
    /// Links may lead to one file or folder in many ways.
    std::set<fs::path> visited = {};

    void add(const fs::path& path, int depth) {
        std::error_code ignored;
        if (fs::exists(path, ignored) && !visited.insert(fs::canonical(path, ignored)).second) return;
        if (fs::is_directory(path, ignored)) {
            if (depth < folder_depth_limit)
                for (const fs::path& inner : list_folder(path, mods)) add(inner, depth + 1);
        } else if (is_named_like_library(path)) {
            if (fs::is_regular_file(path, ignored))
                open(path, depth);
            else
                mods.push_back(failure(path, "it is a broken link, or not a file. Replace it with the library."));
        } else if (extension_of(path) == ".lua" && (depth == 0 || lower_case(path.stem().string()) == "mod")) {
            add_script(path, depth);
        } else if (is_named_like_archive(path)) {
            foreign.push_back(failure(path,
                                      "it is an archive, and only a .zip that lies directly in the mods folder is "
                                      "unpacked. Unpack it there yourself, and remove it."));
        }
    }

    void keep(const ModCode& code, const fs::path& path, const fs::path& folder) {
        mods.push_back({status_of_code(code), code});
        mods.back().status.path = path;
        mods.back().status.folder = folder;
    }

    void add_script(const fs::path& path, int depth) {
        const std::string its_name = depth == 0 ? path.stem().string() : name;
        try {
            keep(open_script(path, its_name), path, own_folder(path, depth));
        } catch (const Error& error) {
            mods.push_back(failure(path, error.what()));
            mods.back().status.id = its_name;
        }
    }

    /// For a package with no code. A mod's source, which has assets too, is not one.
    void add_assets(const fs::path& folder, const std::string& its_name, int depth) {
        std::error_code ignored;
        if (depth == folder_depth_limit || !fs::is_directory(folder, ignored) ||
            fs::exists(folder / "CMakeLists.txt", ignored))
            return;
        if (!find_ignoring_case(folder, "assets") && !find_ignoring_case(folder, "mod.json")) {
            std::vector<fs::path> inner = list_folder(folder, foreign);
            std::erase_if(inner, [&](const fs::path& path) {
                return fs::is_symlink(path, ignored) || !fs::is_directory(path, ignored);
            });
            for (const fs::path& path : inner)
                add_assets(path, inner.size() == 1 ? its_name : path.filename().string(), depth + 1);
            return;
        }
        try {
            keep(open_asset_mod(folder, its_name), folder, folder);
        } catch (const Error& error) {
            mods.push_back(failure(folder, error.what()));
        }
    }

    void open(const fs::path& path, int depth) {
        try {
            const auto open_it = [&] { return open_mod_library(path, depth > 0); };
            keep(opener ? opener(path, open_it) : open_it(), path, own_folder(path, depth));
        } catch (const ForeignLibrary& error) {
            foreign.push_back(failure(path, error.what()));
        } catch (const Error& error) {
            (extension_of(path) == library_extension ? mods : foreign).push_back(failure(path, error.what()));
        }
    }
};

std::vector<Candidate> open_package(const fs::path& path, const std::string& name, const LibraryOpener& opener) {
    Package package{opener, name};
    package.add(path, 0);
    if (package.mods.empty() && package.foreign.empty()) package.add_assets(path, name, 0);
    return std::move(package.mods.empty() ? package.foreign : package.mods);
}

/// Statuses name the zip, since that is the file that the player has.
std::vector<Candidate> open_zip(const fs::path& zip, const fs::path& cache, const LibraryOpener& opener) {
    fs::path unpacked;
    try {
        unpacked = unpack_zip(zip, cache);
    } catch (const Error& error) {
        return {failure(zip, error.what())};
    }
    std::vector<Candidate> found = open_package(unpacked, zip.stem().string(), opener);
    if (found.empty())
        return {failure(zip, "the zip holds no mod's library, script or folder of assets. Get the zip of the built "
                             "mod, and not of its source.")};
    for (Candidate& candidate : found) {
        ModStatus& status = candidate.status;
        if (!candidate.in_use())
            status.reason = fmt::format("{} in the zip: {}", excerpt(status.path.lexically_relative(unpacked).string()),
                                        status.reason);
        status.path = zip;
    }
    return found;
}

void add_mod_files(const fs::path& folder, int depth, std::set<fs::path>& visited, std::vector<fs::path>& files) {
    std::error_code ignored;
    if (depth > folder_depth_limit || !visited.insert(fs::canonical(folder, ignored)).second) return;
    std::vector<Candidate> troubles;
    for (const fs::path& path : list_folder(folder, troubles)) {
        if (const std::string name = lower_case(path.filename().string()); name == "assets" || name == "mod.json")
            files.push_back(path);
        if (fs::is_directory(path, ignored))
            add_mod_files(path, depth + 1, visited, files);
        else if (is_named_like_library(path) || is_named_like_archive(path) || extension_of(path) == ".lua")
            files.push_back(path);
    }
}

} // namespace

bool is_switched_on(const ModCode& mod, bool bundled, const ModChoices& choices) {
    const auto choice = choices.find(mod.id());
    return choice != choices.end() ? choice->second : !bundled || mod.category() == ModCategory::blocks;
}

std::vector<fs::path> list_mod_files(const fs::path& folder) {
    std::set<fs::path> visited;
    std::vector<fs::path> files;
    add_mod_files(folder, 0, visited, files);
    return files;
}

std::vector<Candidate> discover_mods(const ModFolder& folder) {
    std::vector<Candidate> found;
    const fs::path cache = folder.cache.empty() ? folder.path / ".cache" : folder.cache;
    for (const fs::path& path : list_folder(folder.path, found)) {
        std::error_code ignored;
        const bool is_zip = extension_of(path) == ".zip" && !fs::is_directory(path, ignored);
        for (Candidate& candidate : is_zip ? open_zip(path, cache, folder.opener)
                                           : open_package(path, path.filename().string(), folder.opener)) {
            candidate.bundled = folder.bundled;
            found.push_back(std::move(candidate));
        }
    }
    return found;
}

} // namespace steeple::host
