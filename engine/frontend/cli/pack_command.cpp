#include "base/terminal.hpp"
#include "frontend/cli/commands.hpp"
#include "frontend/cli/output.hpp"
#include "frontend/cli/setup.hpp"
#include "frontend/editor/packing.hpp"
#include "level/level_files.hpp"

#include <fmt/format.h>

namespace steeple::cli {
namespace {

struct PackArguments {
    Setup setup;
    std::filesystem::path out;
    bool unproven = false;
};

ExitStatus pack(const PackArguments& arguments) {
    if (host::extension_of(arguments.out) != ".zip")
        throw Error{fmt::format("--out {}: give a name that ends in .zip.", arguments.out.string())};
    const World world{arguments.setup.level(), arguments.setup.world_options()};
    print_mod_failures(world);
    require_blocks(world);
    const Solution solution = arguments.unproven ? Solution{} : solve(world, {.time_limit = std::chrono::minutes{10}});
    if (!arguments.unproven && solution.verdict != SolveVerdict::solved) {
        host::print_message(fmt::format(
            "No route was found beyond screen {}, so nothing is packed. Mend the level, or give --unproven.",
            solution.effort.nearest.screen + 1));
        return ExitStatus::negative;
    }
    host::pack_with_proof(arguments.setup.game(), arguments.setup.level_path(), world, solution, arguments.out);
    const std::string proof =
        arguments.unproven ? "without a route" : "with a route of " + std::to_string(solution.jumps.size()) + " jumps";
    print_text("Packed {}, {}.\n", arguments.out.string(), proof);
    return ExitStatus::success;
}

} // namespace

void add_pack_command(Command program) {
    const auto arguments = std::make_shared<PackArguments>();
    Command command = program.add_command("pack", "Make one zip of a level, with a picture and a route as proof");
    command.add({"--out", "FILE", "The zip to write", Presence::required}, arguments->out);
    command.add_flag("--unproven", "Do not search for a route", arguments->unproven);
    arguments->setup.add_options(command);
    command.on_run([arguments] { return pack(*arguments); });
}

} // namespace steeple::cli
