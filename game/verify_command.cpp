#include "commands.hpp"
#include "json_output.hpp"
#include "setup.hpp"

#include <steeple/verify.hpp>

#include <fmt/format.h>

namespace steeple::game {
namespace {

struct VerifyOptions {
    Setup setup;
    std::filesystem::path inputs;
    std::int64_t clock = 0;
    bool json = false;
};

void print_result(const Verification& result, bool json) {
    const std::optional<Divergence>& divergence = result.divergence;
    if (json && divergence)
        print_json({{"ok", false},
                    {"tick", divergence->tick},
                    {"owner", divergence->owner},
                    {"message", divergence->message}});
    else if (json)
        print_json({{"ok", true}, {"ticks", result.ticks}, {"hashes", result.hashes}});
    else if (divergence)
        fmt::print("Failed at tick {}, owner '{}': {}\n", divergence->tick, divergence->owner, divergence->message);
    else
        fmt::print("Verified {} ticks and {} recorded hashes.\n", result.ticks, result.hashes);
}

ExitStatus verify_file(const VerifyOptions& options) {
    const auto level = std::make_shared<const Level>(options.setup.level());
    const InputFile inputs = load_inputs(options.inputs);
    WorldOptions world_options = options.setup.world_options();
    world_options.clock = options.clock;
    require_blocks(World{level, world_options});

    const Verification result = verify(level, world_options, inputs);
    for (const std::string& note : result.notes) print_message(note);
    print_result(result, options.json);
    return result.divergence ? ExitStatus::negative : ExitStatus::success;
}

} // namespace

void add_verify_command(Command program) {
    const auto options = std::make_shared<VerifyOptions>();
    Command command =
        program.add_command("verify", "Check that every tick of a run can be restored, and a replay's hashes");
    command.add({"--inputs", "FILE", "The input file or replay (.tas)", Presence::required}, options->inputs);
    command.add({"--clock", "N", "The world clock during the first tick. It may be negative"}, options->clock);
    options->setup.add_options(command);
    add_json_flag(command, options->json);
    command.on_run([options] { return verify_file(*options); });
}

} // namespace steeple::game
