#include "commands.hpp"
#include "setup.hpp"

#include <steeple/frontend.hpp>

#include <fmt/core.h>

namespace steeple::game {
namespace {

struct PlayArguments {
    Setup setup;
    std::filesystem::path inputs;
    std::optional<std::int64_t> scale;
    bool new_run = false;
    PlayOptions window;
};

PlayOptions window_options(const PlayArguments& arguments) {
    PlayOptions options = arguments.window;
    if (!arguments.scale) return options;
    if (*arguments.scale < 1 || *arguments.scale > scale_limit)
        throw Error{
            fmt::format("--scale {} is out of range. Give a number from 1 to {}.", *arguments.scale, scale_limit)};
    options.scale = static_cast<int>(*arguments.scale);
    return options;
}

ExitStatus play_level(const PlayArguments& arguments) {
    // Whatever can be refused is refused before the session opens, so that a mistake never touches the save.
    PlayOptions window = window_options(arguments);
    if (arguments.new_run && !arguments.inputs.empty())
        throw Error{"--new and --inputs contradict each other: a file always plays from its start. Give one of them."};
    const auto level = std::make_shared<const Level>(arguments.setup.level());
    if (!arguments.inputs.empty()) load_inputs(arguments.inputs);
    require_display();
    SessionOptions options{arguments.setup.world_options(), arguments.setup.data_folder()};
    if (!level->named_blocks.empty()) require_blocks(World{level, options.world});

    Session session{level, std::exchange(options, {})}; // nothing here may keep a replaced build loaded
    window.watcher = arguments.setup.watcher();
    if (arguments.new_run) session.new_run();
    if (!arguments.inputs.empty()) session.play(arguments.inputs);
    play(session, window);
    return ExitStatus::success;
}

} // namespace

void add_play_command(Command program) {
    const auto arguments = std::make_shared<PlayArguments>();
    Command command = program.add_command("play", "Open the game, and go on from its save");
    command.add({"--inputs", "FILE", "Play an input file or a replay (.tas) in the window"}, arguments->inputs);
    command.add({"--scale", "N", "Make the window N times 480 x 360. By default, it fits the desktop"},
                arguments->scale);
    command.add_flag("--new", "Give up the saved run and start a new one", arguments->new_run);
    command.add_flag("--practice", "Start in practice mode: rewind, savestates, go to a screen",
                     arguments->window.practice);
    command.add_flag("--inspector", "Start with the inspector open", arguments->window.inspector);
    command.add_flag("--mute", "Start with the sound off", arguments->window.muted);
    arguments->setup.add_options(command);
    command.on_run([arguments] { return play_level(*arguments); });
}

} // namespace steeple::game
