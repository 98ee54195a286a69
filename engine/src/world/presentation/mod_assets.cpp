// Finds and reads the files in a mod's folder.
#include "world/presentation/mod_assets.hpp"
#include "base/text_file.hpp"
#include "world/engine.hpp"
#include "world/presentation/presentation.hpp"

#include <fmt/format.h>

namespace steeple {
namespace fs = std::filesystem;
namespace {

/// The deleter of a mod's `keep_alive`, so that the folder goes wherever the code does: into worlds and their forks.
struct InFolder {
    std::shared_ptr<const void> code;
    fs::path assets;
    /// It is built into the game, whose assets others may replace.
    bool is_the_games;
    void operator()(const void* /*code*/) { code.reset(); }
};

} // namespace

ModCode with_folder(ModCode mod, fs::path folder) {
    mod.keep_alive = {
        mod.keep_alive.get(),
        InFolder{mod.keep_alive,
                 folder.empty() ? folder : host::find_ignoring_case(folder, "assets").value_or(folder / "assets"),
                 false}};
    return mod;
}

namespace host {

ModCode with_games_assets(ModCode mod, const fs::path& assets) {
    mod.keep_alive = {mod.keep_alive.get(), InFolder{mod.keep_alive, assets, true}};
    return mod;
}

std::vector<fs::path> replacement_folders(const Level* level, const std::vector<ModCode>& mods) {
    std::vector<fs::path> folders;
    if (level != nullptr && !level->source.empty()) folders.push_back(fs::absolute(level->source).parent_path());
    for (const ModCode& mod : mods)
        if (const auto* home = std::get_deleter<InFolder>(mod.keep_alive);
            home != nullptr && !home->is_the_games && !home->assets.empty())
            folders.push_back(home->assets);
    return folders;
}

fs::path level_file_path(const Owner& owner, const std::string& file) {
    const Level* level = static_cast<const Engine&>(*owner.store).terrains.level().get();
    if (level == nullptr || level->source.empty()) return {};
    std::error_code error;
    const fs::path folder = fs::canonical(fs::absolute(level->source).parent_path(), error);
    const auto found = find_ignoring_case(folder, fs::path{file}.lexically_normal());
    // A level is a stranger's, and so are its links.
    const fs::path inside = found ? fs::canonical(*found, error).lexically_relative(folder) : fs::path{};
    return !error && !inside.empty() && *inside.begin() != ".." && fs::is_regular_file(*found, error) ? *found
                                                                                                      : fs::path{};
}

fs::path asset_path(const Owner& owner, const std::string& file) {
    if (constexpr std::string_view prefix = "level:"; file.starts_with(prefix)) {
        if (fs::path found = level_file_path(owner, file.substr(prefix.size())); !found.empty()) return found;
        throw Error{fmt::format("there is no '{}' in the level's folder. Put it there, or correct its name.",
                                file.substr(prefix.size()))};
    }
    if (owner.id == "program" || owner.presence == Presence::local) return file;
    const auto* home = std::get_deleter<InFolder>(owner.library);
    if (home == nullptr || home->assets.empty())
        throw Error{fmt::format("'{}' cannot be found, since mod '{}' has no folder. Install it as a folder or a zip "
                                "that holds the library and `assets`.",
                                file, owner.id)};
    const fs::path& assets = home->assets;
    const fs::path relative = fs::path{file}.lexically_normal();
    if (relative.empty() || relative.has_root_path() || *relative.begin() == "..")
        throw Error{fmt::format("'{}' is not inside {}. Name a file by its path from there.", file, assets.string())};
    const auto& engine = static_cast<const Engine&>(*owner.store);
    if (home->is_the_games)
        for (const fs::path& folder : replacement_folders(engine.terrains.level().get(), engine.origin().mods))
            if (auto found = find_ignoring_case(folder, relative)) return *std::move(found);
    if (auto found = find_ignoring_case(assets, relative)) return *std::move(found);
    throw Error{fmt::format("there is no '{}' in {}. Put it there, or correct its name.", file, assets.string())};
}

void forget_image_files(const World& world) { presentation_of(world).image_files.clear(); }

} // namespace host
} // namespace steeple
