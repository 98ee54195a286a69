#include "frontend/levels.hpp"

#include <fmt/format.h>

namespace steeple::host {

namespace fs = std::filesystem;

std::optional<fs::path> find_level(const Game& game, const std::string& name) {
    for (const char* ending : {"", ".tmx", ".tmj"})
        if (auto found = Assets{{game.assets / "levels"}}.find(name + ending)) return found;
    return {};
}

std::vector<fs::path> levels_of(const Game& game) {
    if (game.levels.empty()) throw Error{"the game has no levels. Name at least one in its `levels`."};
    std::vector<fs::path> paths;
    for (const std::string& name : game.levels)
        paths.push_back(find_level(game, name).value_or(game.assets / "levels" / name));
    return paths;
}

bool is_map_of(const fs::path& map, const fs::path& level) {
    std::error_code ignored;
    return fs::equivalent(map, level, ignored) || fs::equivalent(map.parent_path(), level, ignored);
}

} // namespace steeple::host
