#include "frontend/cli/commands.hpp"
#include "frontend/cli/output.hpp"
#include "frontend/cli/setup.hpp"
#include "frontend/cli/solve_report.hpp"
#include "frontend/cli/trace_file.hpp"

#include <fmt/format.h>

#include <unistd.h>

namespace steeple::cli {
namespace fs = std::filesystem;
namespace {

struct SolveArguments {
    Setup setup;
    fs::path out;
    fs::path map;
    std::string seconds = "600";
    std::string from;
    std::optional<std::int64_t> from_screen;
    std::optional<std::int64_t> to_screen;
    std::int64_t min_window = 1;
    std::int64_t resolution = 1;
    std::optional<std::int64_t> threads;
    bool dead_ends = false;
    bool json = false;
};

int in_range(std::string_view option, std::int64_t value, int most) {
    if (value >= 1 && value <= most) return static_cast<int>(value);
    throw Error{fmt::format("{} {}: that is out of range. Give a number from 1 to {}.", option, value, most)};
}

std::chrono::duration<double> parse_seconds(const std::string& text) {
    if (const auto seconds = parse_number<double>(text); seconds > 0) return std::chrono::duration<double>{*seconds};
    throw Error{fmt::format("--seconds '{}' is not a length of time. Give a number above 0, such as 30 or 0.5.", text)};
}

Vec2 parse_position(const std::string& text) {
    const std::size_t comma = text.find(',');
    const auto x = parse_number<float>(text.substr(0, comma)), y = parse_number<float>(text.substr(comma + 1));
    if (comma != text.npos && x && y) return {*x, *y};
    throw Error{fmt::format("--from '{}' is not a position. Write X,Y in world pixels, as in 231,-418.", text)};
}

/// Before the search, so that a slip does not cost its result.
void check_output(std::string_view option, const fs::path& file, const Level& level) {
    if (file.empty()) return;
    refuse_to_overwrite(option, file, {level.source, level.source.parent_path() / "level.json"});
    std::error_code ignored;
    fs::path folder = fs::absolute(file, ignored).parent_path();
    while (!fs::exists(folder, ignored) && folder.has_relative_path()) folder = folder.parent_path();
    const bool is_other = fs::exists(file, ignored) && !fs::is_regular_file(file, ignored);
    if (is_other || !file.has_filename() || !fs::is_directory(folder, ignored) ||
        access(folder.string().c_str(), W_OK) != 0)
        throw Error{fmt::format("{} {}: no file can be written there. Name a file in a folder that you can write to.",
                                option, file.string())};
}

/// Observers cannot change a run, and would only slow the search. One that another mod needs is kept.
void drop_observers(std::vector<ModCode>& mods) {
    const auto needs = [](const ModCode& mod, const std::string& id) {
        for (const auto* entry = mod.description->dependencies; entry != nullptr && *entry != nullptr; ++entry)
            if (const std::string_view text{*entry}; text.substr(0, text.find_first_of(" <>=!^~")) == id) return true;
        return false;
    };
    // Dependents come later, so they are dropped first.
    for (std::size_t i = mods.size(); i-- > 0;) {
        const auto needs_it = [&](const ModCode& other) { return needs(other, mods[i].id()); };
        if (mods[i].category() == ModCategory::observer && std::none_of(mods.begin(), mods.end(), needs_it))
            mods.erase(mods.begin() + static_cast<std::ptrdiff_t>(i));
    }
}

SolveOptions options_for(const SolveArguments& arguments, const World& world) {
    constexpr int widest_window = 240;
    const int screens = world.level()->screen_count();
    SolveOptions options{.least_window = in_range("--min-window", arguments.min_window, widest_window),
                         .resolution = in_range("--resolution", arguments.resolution, solver_resolution_limit),
                         .survey = arguments.dead_ends || !arguments.map.empty(),
                         .time_limit = parse_seconds(arguments.seconds)};
    if (arguments.threads) options.threads = in_range("--threads", *arguments.threads, solver_thread_limit);
    if (arguments.to_screen) options.to_screen = in_range("--to-screen", *arguments.to_screen, screens) - 1;
    if (arguments.from_screen && !arguments.from.empty())
        throw Error{"--from and --from-screen contradict each other. Give one of them."};
    if (arguments.from_screen)
        options.from = standing_place_on(world, in_range("--from-screen", *arguments.from_screen, screens) - 1);
    if (!arguments.from.empty()) options.from = parse_position(arguments.from);
    return options;
}

Solution solve_showing_progress(const World& world, SolveOptions options) {
    ProgressLine line;
    options.on_progress = [&](const SolveProgress& progress) { line.show(progress); };
    return solve(world, options);
}

ExitStatus solve_level(const SolveArguments& arguments) {
    Level level = arguments.setup.level();
    check_output("--out", arguments.out, level);
    check_output("--map", arguments.map, level);
    if (!arguments.out.empty() && arguments.out.lexically_normal() == arguments.map.lexically_normal())
        throw Error{"--out and --map name the same file. Give each its own."};

    WorldOptions world_options = arguments.setup.world_options();
    drop_observers(world_options.mods);
    const World world{std::move(level), world_options};
    print_mod_failures(world);
    require_blocks(world);
    const SolveOptions options = options_for(arguments, world);
    if (world.level()->goals.empty() && !options.to_screen)
        print_message("The level has no goal, so the search can only find how high it goes. Add a \"goal\" to its "
                      "level.json, or give --to-screen.");

    const Solution solution = solve_showing_progress(world, options);
    const bool solved = solution.verdict == SolveVerdict::solved;
    for (const std::string& note : solution.notes) print_message(note);
    if (solved && !arguments.out.empty()) save_route(solution, arguments.out);
    if (!arguments.map.empty()) save_route_map(world, solution, arguments.map);
    (arguments.json ? print_solution_json : print_solution)(solution, options, arguments.dead_ends);
    return solved ? ExitStatus::success : ExitStatus::negative;
}

} // namespace

void add_solve_command(Command program) {
    const auto arguments = std::make_shared<SolveArguments>();
    Command command = program.add_command("solve", "Search for a route to the goal, with the mods that are on");
    command.add({"--out", "FILE", "Write the route, if there is one (.tas)"}, arguments->out);
    command.add({"--map", "FILE", "Draw the route, the ledges within reach and the tightest jumps (.png)"},
                arguments->map);
    command.add_flag("--dead-ends", "Also look for places that can be reached but not left", arguments->dead_ends);
    command.add({"--seconds", "N", "Give up after this long. By default, 600"}, arguments->seconds);
    command.add({"--min-window", "TICKS", "Make only jumps that this many charge lengths would land"},
                arguments->min_window);
    command.add({"--from", "X,Y", "Start here, in world pixels"}, arguments->from);
    command.add({"--from-screen", "N", "Start on this screen's lowest ledge"}, arguments->from_screen);
    command.add({"--to-screen", "N", "End on first standing on this screen"}, arguments->to_screen);
    command.add({"--resolution", "PIXELS", "Take places closer than this for one. By default, 1"},
                arguments->resolution);
    command.add({"--threads", "N", "By default, one for each core"}, arguments->threads);
    arguments->setup.add_options(command);
    add_json_flag(command, arguments->json);
    command.on_run([arguments] { return solve_level(*arguments); });
}

} // namespace steeple::cli
