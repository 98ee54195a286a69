#include "frontend/cli/commands.hpp"
#include "frontend/cli/setup.hpp"
#include "session/session_tools.hpp"

#include <steeple/frontend.hpp>
#include <steeple/paths.hpp>

#include <fmt/format.h>

namespace steeple::cli {
namespace {

struct PlayArguments {
    Setup setup;
    std::filesystem::path inputs;
    std::optional<std::int64_t> scale;
    std::vector<std::string> ghosts;
    std::int64_t clock = 0;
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

SessionSetup set_up_session(const PlayArguments& arguments) {
    const Setup& setup = arguments.setup;
    SessionOptions options{setup.world_options(), setup.data_folder(), setup.installed_mods()};
    options.world.clock = arguments.clock;
    return {std::move(options), setup.watcher()};
}

ExitStatus play_level(PlayArguments& arguments) {
    if (arguments.inputs.empty() && arguments.ghosts.empty() && !arguments.new_run) arguments.setup.prefer_last_level();
    // Whatever can be refused is refused before the session opens, so that a mistake never touches the save.
    PlayOptions window = window_options(arguments);
    if (arguments.new_run && !arguments.inputs.empty())
        throw Error{"--new and --inputs contradict each other: a file always plays from its start. Give one of them."};
    const auto level = std::make_shared<const Level>(arguments.setup.level());
    if (!arguments.inputs.empty()) load_inputs(arguments.inputs);
    if (arguments.ghosts.size() > host::rival_limit)
        throw Error{
            fmt::format("--ghost is given {} times. The most is {}.", arguments.ghosts.size(), host::rival_limit)};
    std::vector<std::pair<std::string, InputFile>> ghosts;
    for (const std::string& file : arguments.ghosts)
        ghosts.emplace_back(std::filesystem::path{file}.stem().string(), load_inputs(file));
    require_display();
    SessionSetup first = set_up_session(arguments);
    if (!level->named_blocks.empty() || !level->required_mods.empty())
        require_blocks(World{level, first.options.world});

    Session session{level, std::exchange(first.options, {})}; // nothing here may keep a replaced build loaded
    window.watcher = first.watcher;
    window.level_path = arguments.setup.level_path();
    window.title = !arguments.new_run && arguments.inputs.empty() && !window.practice && !window.inspector;
    window.set_up_session = [&] { return set_up_session(arguments); };
    window.level_folders = {arguments.setup.game().assets / "levels", arguments.setup.data_folder() / "levels"};
    for (auto& [name, inputs] : std::exchange(ghosts, {})) {
        while (host::has_rival(session, name)) name += "'";
        host::add_rival(session, name, inputs);
    }
    if (arguments.new_run) session.new_run();
    if (!arguments.inputs.empty()) session.play(arguments.inputs);
    play(arguments.setup.game(), session, window);
    return ExitStatus::success;
}

} // namespace

void add_play_command(Command program) {
    const auto arguments = std::make_shared<PlayArguments>();
    Command command = program.add_command("play", "Open the game at its title screen");
    command.add({"--inputs", "FILE", "Play an input file or a replay (.tas) in the window"}, arguments->inputs);
    command.add({"--scale", "N", "Make the window N times the picture's size. By default, it is as the options say"},
                arguments->scale);
    command.add({"--ghost", "FILE", "Race the run of an input file or a replay. May be repeated"}, arguments->ghosts);
    command.add({"--clock", "N", "The world clock during a run's first tick. It may be negative"}, arguments->clock);
    command.add_flag("--new", "Give up the saved run and start a new one", arguments->new_run);
    command.add_flag("--practice", "Start in practice mode: rewind, savestates, go to a screen",
                     arguments->window.practice);
    command.add_flag("--inspector", "Start with the inspector open", arguments->window.inspector);
    command.add_flag("--mute", "Start with the sound off", arguments->window.muted);
    arguments->setup.add_options(command);
    command.on_run([arguments] { return play_level(*arguments); });
}

} // namespace steeple::cli
