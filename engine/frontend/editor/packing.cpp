#include "frontend/editor/packing.hpp"

#include "base/text_file.hpp"
#include "level/level_files.hpp"
#include "level_tools/level_copies.hpp"
#include "loader/scratch_folder.hpp"

namespace steeple::host {

void pack_with_proof(const Game& game, const std::filesystem::path& path, const World& world, const Solution& solution,
                     const std::filesystem::path& zip) {
    std::map<std::string, std::string> extras;
    if (solution.verdict == SolveVerdict::solved) extras[route_name] = format_inputs(solution.route);
    if (!find_ignoring_case(LevelFiles{path}.folder, picture_name)) {
        const ScratchFolder scratch;
        save_screenshot(game, world, scratch.path() / picture_name);
        extras[picture_name] = read_bytes(scratch.path() / picture_name);
    }
    pack_level(path, zip, extras);
}

} // namespace steeple::host
