#include "base/run_time.hpp"
#include "frontend/cli/commands.hpp"
#include "frontend/cli/json_output.hpp"
#include "frontend/cli/output.hpp"
#include "frontend/cli/setup.hpp"
#include "frontend/cli/trace_file.hpp"
#include "frontend/hud/run_words.hpp"
#include "inputs/replay.hpp"
#include "published/published.hpp"
#include "session/session_tools.hpp"
#include "world/outside.hpp"
#include "world/surroundings.hpp"

#include <steeple/frontend.hpp>

#include <fmt/format.h>

namespace steeple::cli {
namespace {

struct RunOptions {
    Setup setup;
    std::filesystem::path inputs;
    std::filesystem::path trace;
    std::filesystem::path screenshot;
    std::int64_t clock = 0;
    std::optional<std::int64_t> explain;
    bool json = false;
    bool log = false;
};

void print_messages(Session& session) {
    for (const std::string& message : session.take_messages()) print_message(message);
}

/// Gives the account of the tick `to_explain`, if the run gets that far.
std::optional<TickAccount> play_to_end(Session& session, std::optional<TraceFile>& trace,
                                       std::optional<std::int64_t> to_explain) {
    std::optional<TickAccount> account;
    const std::uint64_t generation = session.world_generation();
    const auto next_stop = [&]() -> std::int64_t {
        if (trace) return session.world().ticks() + 1;
        return to_explain && !account ? *to_explain : INT64_MAX;
    };
    while (host::play_ticks(session, next_stop())) {
        const World& world = session.world();
        if (trace) trace->add_row(world);
        if (world.ticks() == to_explain) account = session.explain(*to_explain);
        // A win is an event. Ticks that a session runs again leave none, but they follow a change of world.
        const bool may_have_won = !world.emitted().empty() || session.world_generation() != generation;
        if (may_have_won && session.world().player()->progress().won) break;
    }
    return account;
}

void print_result(const World& world, const std::optional<TickAccount>& account, bool json) {
    const Body& body = world.player()->body();
    const bool won = world.player()->progress().won;
    const std::int64_t milliseconds = host::run_time(world) * host::tick_length.count();
    const std::string hash = fmt::format("{:016x}", world.hash());
    if (json) {
        JsonObject result{{"ticks", world.ticks()},    {"won", won},  {"x", body.position.x}, {"y", body.position.y},
                          {"screen", body.screen + 1}, {"hash", hash}};
        if (host::untimed_ticks(world) != 0) result.emplace_back("milliseconds", milliseconds);
        if (account) result.emplace_back("explanation", format_account(*account));
        print_json(result);
        return;
    }
    if (account) print_text("{}\n", format_account(*account));
    print_text("{} after {} ticks at ({:.9g}, {:.9g}) on screen {}. Hash {}.\n", won ? "Won" : "Ended", world.ticks(),
               body.position.x, body.position.y, body.screen + 1, hash);
    if (host::untimed_ticks(world) != 0)
        print_text("The time since the X is {}{}.\n", host::format_time(host::run_time(world)), milliseconds % 10);
}

/// A speedrun's file does not say which version of Jump King it was made for, or what its player owned.
void suggest_variant(const World& lost, const WorldOptions& options, const InputFile& inputs) {
    constexpr std::int64_t longest = 500'000;
    if (lost.level()->goals.empty() || inputs.ticks() > longest ||
        !host::read_replay(inputs).recording.restarts_timer())
        return;
    for (const auto& variant : host::published::run_variants(inputs)) {
        WorldOptions changed = options;
        std::erase_if(changed.mods, [](const ModCode& mod) { return mod.category() == ModCategory::observer; });
        std::string flags;
        for (const auto& [name, value] : variant) {
            changed.tunables[name] = *parse_setting_value(value);
            flags += fmt::format(" --set {}={}", name, value);
        }
        try {
            Session session{lost.level(), {.world = changed}};
            session.play(inputs);
            session.seek(session.last_tick());
            if (session.world().player()->progress().won)
                return print_message(fmt::format("This file does not win as it is, but does with{}", flags));
        } catch (const Error&) { // the variant is of a mod that is off
        }
    }
}

ExitStatus run(const RunOptions& options) {
    Level level = options.setup.level();
    const InputFile inputs = load_inputs(options.inputs);
    std::vector<std::filesystem::path> sources = inputs.sources;
    sources.push_back(level.source);

    WorldOptions world_options = options.setup.world_options();
    world_options.clock = options.clock;
    // A replay runs with its own mods, switched on or not.
    if (const auto header = level.required_mods.empty() ? std::nullopt : host::read_replay(inputs).info) {
        host::ModIds on;
        for (const ModCode& mod : world_options.mods) on.insert(mod.id());
        world_options.mods = host::options_for(*header, world_options, on, options.setup.installed_mods()).mods;
    }
    Session session{std::move(level), {.world = world_options, .installed_mods = options.setup.installed_mods()}};
    session.play(inputs);
    print_messages(session);
    require_blocks(session.world());

    refuse_to_overwrite("--screenshot", options.screenshot, sources);
    std::optional<TraceFile> trace;
    if (!options.trace.empty()) trace.emplace(options.trace, sources);
    const std::size_t failures_at_start = session.mod_failures().size();
    const std::optional<TickAccount> account = play_to_end(session, trace, options.explain);
    if (trace) trace->finish();
    if (options.log)
        for (const std::string& line : host::surroundings_of(session.world())->lines) print_message(line);
    if (!options.screenshot.empty()) save_screenshot(options.setup.game(), session.world(), options.screenshot);
    print_messages(session);
    if (session.mod_failures().size() > failures_at_start && options.setup.has_data_option())
        print_message("This replay reproduces the fault: " +
                      session.write_replay(options.setup.data_folder() / "replays" / "faults").string());
    if (options.explain && !account)
        throw Error{fmt::format("--explain {}: the run has no such tick. They count from 1, and it has {}.",
                                *options.explain, session.world().ticks())};
    print_result(session.world(), account, options.json);
    if (!session.world().player()->progress().won) suggest_variant(session.world(), world_options, inputs);
    return session.desync() ? ExitStatus::negative : ExitStatus::success;
}

} // namespace

void add_run_command(Command program) {
    const auto options = std::make_shared<RunOptions>();
    Command command = program.add_command("run", "Play an input file with no window, to its end or to a win");
    command.add({"--inputs", "FILE", "The input file (.tas)", Presence::required}, options->inputs);
    command.add({"--trace", "FILE", "Write the player's state after each tick (.csv)"}, options->trace);
    command.add({"--screenshot", "FILE", "Write a picture of the last tick (.png)"}, options->screenshot);
    command.add({"--clock", "N", "The world clock during the first tick. It may be negative"}, options->clock);
    command.add({"--explain", "TICK", "Print what each step did to the player on a tick, from 1"}, options->explain);
    command.add_flag("--log", "Print the last 500 lines that mods have logged", options->log);
    options->setup.add_options(command);
    add_json_flag(command, options->json);
    command.on_run([options] { return run(*options); });
}

} // namespace steeple::cli
