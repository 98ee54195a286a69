#include "commands.hpp"
#include "json_output.hpp"
#include "setup.hpp"
#include "trace_file.hpp"

#include <steeple/input_file.hpp>

#include <fmt/core.h>

namespace steeple::game {
namespace {

struct RunOptions {
    Setup setup;
    std::filesystem::path inputs;
    std::filesystem::path trace;
    std::int64_t clock = 0;
    bool json = false;
};

void play_to_end(World& world, const InputFile& inputs, std::optional<TraceFile>& trace) {
    for (const InputSpan& span : inputs.spans) {
        for (std::int64_t tick = 0; tick < span.ticks; ++tick) {
            apply(world, span.input);
            if (trace) trace->add_row(world);
            if (world.player()->progress().won) return;
        }
    }
}

void print_result(const World& world, bool json) {
    const Body& body = world.player()->body();
    const bool won = world.player()->progress().won;
    const std::string hash = fmt::format("{:016x}", world.hash());
    if (json)
        print_json({{"ticks", world.ticks()},
                    {"won", won},
                    {"x", body.position.x},
                    {"y", body.position.y},
                    {"screen", body.screen + 1},
                    {"hash", hash}});
    else
        fmt::print("{} after {} ticks at ({:.9g}, {:.9g}) on screen {}. Hash {}.\n", won ? "Won" : "Ended",
                   world.ticks(), body.position.x, body.position.y, body.screen + 1, hash);
}

ExitStatus run(const RunOptions& options) {
    Level level = options.setup.level();
    const InputFile inputs = load_inputs(options.inputs);
    std::vector<std::filesystem::path> sources = inputs.sources;
    sources.push_back(level.source);

    WorldOptions world_options = options.setup.world_options();
    world_options.clock = options.clock;
    World world{std::move(level), world_options};
    print_mod_failures(world);
    require_blocks(world);

    std::optional<TraceFile> trace;
    if (!options.trace.empty()) trace.emplace(options.trace, sources);
    play_to_end(world, inputs, trace);
    if (trace) trace->finish();
    for (const std::string& report : world.take_reports()) print_message(report);
    print_result(world, options.json);
    return ExitStatus::success;
}

} // namespace

void add_run_command(Command program) {
    const auto options = std::make_shared<RunOptions>();
    Command command = program.add_command("run", "Play an input file with no window, to its end or to a win");
    command.add({"--inputs", "FILE", "The input file (.tas)", Presence::required}, options->inputs);
    command.add({"--trace", "FILE", "Write the player's state after each tick (.csv)"}, options->trace);
    command.add({"--clock", "N", "The world clock during the first tick. It may be negative"}, options->clock);
    options->setup.add_options(command);
    add_json_flag(command, options->json);
    command.on_run([options] { return run(*options); });
}

} // namespace steeple::game
