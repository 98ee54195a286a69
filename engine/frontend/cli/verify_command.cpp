#include "base/run_time.hpp"
#include "frontend/cli/commands.hpp"
#include "frontend/cli/json_output.hpp"
#include "frontend/cli/output.hpp"
#include "frontend/cli/setup.hpp"

#include <steeple/verify.hpp>

#include <fmt/ranges.h>

namespace steeple::cli {
namespace {

struct VerifyOptions {
    Setup setup;
    std::filesystem::path inputs;
    std::int64_t clock = 0;
    bool json = false;
};

std::string list_of(const std::vector<std::string>& words) {
    return words.empty() ? "none" : fmt::to_string(fmt::join(words, ", "));
}

void print_result(const Verification& result, bool json) {
    std::vector<std::string> marks, mods;
    if (result.marks.practised) marks.emplace_back("practised");
    if (result.marks.assisted) marks.emplace_back("assisted");
    if (result.marks.rule_modded) marks.emplace_back("rule-modded");
    for (const ModCode& mod : result.mods)
        if (mod.category() != ModCategory::observer) mods.push_back(mod.id() + " " + mod.version());
    const std::optional<Divergence>& divergence = result.divergence;
    const std::int64_t ticks = result.won_at.value_or(result.ticks);
    if (json) {
        JsonObject object{{"ok", !divergence}};
        if (divergence)
            object.insert(object.end(),
                          {{"tick", divergence->tick}, {"owner", divergence->owner}, {"message", divergence->message}});
        object.insert(object.end(), {{"won", result.won_at.has_value()},
                                     {"ticks", ticks},
                                     {"hashes", result.hashes},
                                     {"marks", marks},
                                     {"mods", mods}});
        return print_json(object);
    }
    if (divergence)
        return print_text("Failed at tick {}, owner '{}': {}\n", divergence->tick, divergence->owner,
                          divergence->message);
    print_text("Verified {} ticks and {} recorded hashes. {}. Marks: {}. Mods: {}.\n", result.ticks, result.hashes,
               result.won_at ? fmt::format("It wins on tick {}, in {}", ticks, host::format_time(ticks))
                             : "It does not win",
               list_of(marks), list_of(mods));
}

ExitStatus verify_file(const VerifyOptions& options) {
    const auto level = std::make_shared<const Level>(options.setup.level());
    const InputFile inputs = load_inputs(options.inputs);
    WorldOptions world_options = options.setup.world_options();
    world_options.clock = options.clock;

    const Verification result = verify(level, world_options, inputs, options.setup.installed_mods());
    require_blocks(World{level, {.mods = result.mods}});
    for (const std::string& note : result.notes) print_message(note);
    print_result(result, options.json);
    return result.divergence ? ExitStatus::negative : ExitStatus::success;
}

} // namespace

void add_verify_command(Command program) {
    const auto options = std::make_shared<VerifyOptions>();
    Command command = program.add_command(
        "verify", "Say whether a run wins, check a replay's claims, and that every tick can be restored");
    command.add({"--inputs", "FILE", "The input file or replay (.tas)", Presence::required}, options->inputs);
    command.add({"--clock", "N", "The world clock during the first tick. It may be negative"}, options->clock);
    options->setup.add_options(command);
    add_json_flag(command, options->json);
    command.on_run([options] { return verify_file(*options); });
}

} // namespace steeple::cli
