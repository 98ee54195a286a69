#include "frontend/cli/commands.hpp"
#include "frontend/cli/level_options.hpp"
#include "frontend/cli/output.hpp"

namespace steeple::cli {
namespace {

struct NewLevelArguments {
    std::filesystem::path folder;
    std::string format = "text";
    std::int64_t screens = 3;
    bool json = false;
};

ExitStatus make_level(const NewLevelArguments& arguments) {
    const MapFormat format = parse_map_format(arguments.format);
    print_written_level(create_level(arguments.folder, format, parse_screen_count(arguments.screens)), arguments.json);
    if (!arguments.json)
        print_text("Give its folder to `steeple play`, and edit it while you play: each save shows at once.\n"
                   "`steeple check` finds mistakes in it, and `steeple solve` proves that it can be climbed.\n");
    return ExitStatus::success;
}

} // namespace

void add_new_level_command(Command program) {
    const auto arguments = std::make_shared<NewLevelArguments>();
    Command command = program.add_command("new-level", "Write a small tower to start your own from");
    command.add({"DIR", "", "A new or empty folder", Presence::required}, arguments->folder);
    command.add({"--format", "FORMAT", "text (the default), or a PNG as a strip or a grid"}, arguments->format);
    command.add({"--screens", "N", "How many screens it climbs. By default 3"}, arguments->screens);
    add_json_flag(command, arguments->json);
    command.on_run([arguments] { return make_level(*arguments); });
}

} // namespace steeple::cli
