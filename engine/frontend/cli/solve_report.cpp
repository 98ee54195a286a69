#include "frontend/cli/solve_report.hpp"

#include "frontend/cli/output.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <unistd.h>

namespace steeple::cli {
namespace {

using Json = nlohmann::ordered_json;

const char* direction_name(int direction) { return direction < 0 ? "left" : direction > 0 ? "right" : "up"; }

std::string counted(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string text_of(Vec2 position) { return fmt::format("{:.0f},{:.0f}", position.x, position.y); }
std::string text_of(const Spot& spot) {
    return fmt::format("({:.0f}, {:.0f}) on screen {}", spot.position.x, spot.position.y, spot.screen + 1);
}

std::string text_of_reach(const SolveProgress& effort) {
    const bool differ = effort.nearest.screen != effort.highest.screen;
    return fmt::format("The highest point reached is {}{}.", text_of(effort.highest),
                       differ ? ", and the nearest to the goal is " + text_of(effort.nearest) : "");
}

void print_jumps(const std::vector<RouteJump>& jumps) {
    if (jumps.empty()) return;
    constexpr auto row = "{:>4}  {:>6}  {:>6}  {:<11}  {:<11}  {:<5}  {:>4}  {:>6}  {}\n";
    print_text(row, "Jump", "Tick", "Screen", "From", "To", "Way", "Hold", "Window", "Holds that land there");
    int number = 0;
    for (const RouteJump& jump : jumps) {
        const JumpWindow& window = jump.window;
        print_text(row, ++number, jump.tick + 1, jump.from.screen + 1, text_of(jump.from.position),
                   text_of(jump.to.position), direction_name(jump.direction), jump.hold, window.size(),
                   fmt::format("{}-{}{}", window.shortest, window.longest, window.reaches_full ? " (full)" : ""));
    }
    print_text("\n");
}

void print_dead_ends(const Solution& solution) {
    if (!solution.surveyed) return print_text("Dead ends are unknown: time ran out. Allow more with --seconds.\n");
    if (solution.dead_ends.empty())
        return print_text("No dead ends among {} within reach.\n", counted(std::ssize(solution.ledges), "ledge"));
    for (const DeadEnd& ledges : solution.dead_ends) {
        const Ledge& lowest = ledges.front();
        print_text("Dead end on screen {}: x {} to {} at y {}{} can be reached but not left.\n", lowest.screen + 1,
                   lowest.left, lowest.right, lowest.y,
                   ledges.size() > 1 ? fmt::format(", with {} above it,", counted(std::ssize(ledges) - 1, "ledge"))
                                     : "");
    }
}

Json json_of(const Spot& spot) { return {{"screen", spot.screen + 1}, {"x", spot.position.x}, {"y", spot.position.y}}; }

Json json_of(const RouteJump& jump) {
    return {{"tick", jump.tick + 1},
            {"from", json_of(jump.from)},
            {"to", json_of(jump.to)},
            {"direction", direction_name(jump.direction)},
            {"hold", jump.hold},
            {"window", jump.window.size()},
            {"shortest_hold", jump.window.shortest},
            {"longest_hold", jump.window.longest},
            {"reaches_full", jump.window.reaches_full}};
}

Json json_of(const DeadEnd& dead_end) {
    Json ledges = Json::array();
    for (const Ledge& ledge : dead_end)
        ledges.push_back({{"screen", ledge.screen + 1}, {"left", ledge.left}, {"right", ledge.right}, {"y", ledge.y}});
    const Ledge& lowest = dead_end.front();
    return {
        {"screen", lowest.screen + 1}, {"x", (lowest.left + lowest.right) / 2}, {"y", lowest.y}, {"ledges", ledges}};
}

template <class T>
Json array_of(const std::vector<T>& items) {
    Json array = Json::array();
    for (const T& item : items) array.push_back(json_of(item));
    return array;
}

} // namespace

void print_solution(const Solution& solution, const SolveOptions& options, bool dead_ends) {
    const SolveProgress& effort = solution.effort;
    switch (solution.verdict) {
    case SolveVerdict::solved:
        print_jumps(solution.jumps);
        print_text("Solved in {} with {}.", counted(solution.route.ticks(), "tick"),
                   counted(std::ssize(solution.jumps), "jump"));
        if (const RouteJump* tightest = solution.tightest_jump())
            print_text(" The tightest window is {}: jump {}, from {}.", counted(tightest->window.size(), "tick"),
                       tightest - solution.jumps.data() + 1, text_of(tightest->from));
        print_text("\n");
        break;
    case SolveVerdict::no_route:
        print_text("No route at this resolution ({} px){}. {}\n", options.resolution,
                   options.least_window > 1 ? fmt::format(" with windows of {} or more", options.least_window) : "",
                   text_of_reach(effort));
        break;
    case SolveVerdict::out_of_time:
        print_text("Ran out of time, so there may still be a route. {}\n", text_of_reach(effort));
        break;
    }
    if (dead_ends) print_dead_ends(solution);
}

void print_solution_json(const Solution& solution, const SolveOptions& options, bool dead_ends) {
    constexpr std::array verdicts{"solved", "no_route", "out_of_time"};
    const bool solved = solution.verdict == SolveVerdict::solved;
    const RouteJump* tightest = solved ? solution.tightest_jump() : nullptr;
    Json json{{"solved", solved},
              {"result", verdicts.at(static_cast<std::size_t>(solution.verdict))},
              {"ticks", solved ? solution.route.ticks() : 0},
              {"jumps", solved ? solution.jumps.size() : 0},
              {"tightest_window", tightest != nullptr ? Json(tightest->window.size()) : Json()},
              {"highest", json_of(solution.effort.highest)},
              {"nearest", json_of(solution.effort.nearest)},
              {"resolution", options.resolution},
              {"states", solution.effort.states},
              {"simulated_ticks", solution.effort.ticks},
              {"route", solved ? array_of(solution.jumps) : Json::array()}};
    if (dead_ends) json["dead_ends"] = solution.surveyed ? array_of(solution.dead_ends) : Json();
    print_text("{}\n", json.dump(2));
}

ProgressLine::ProgressLine() : is_terminal_{isatty(STDERR_FILENO) != 0} {}

ProgressLine::~ProgressLine() {
    if (is_terminal_ && is_shown_) std::fputs("\r\033[K", stderr);
}

void ProgressLine::show(const SolveProgress& progress) {
    if (progress.elapsed < due_) return;
    due_ = progress.elapsed + std::chrono::duration<double>{is_terminal_ ? 0.2 : 5};
    is_shown_ = true;
    fmt::print(stderr, "{}{:.0f} s: {}, {} states and {:.1f} million ticks tried{}", is_terminal_ ? "\r" : "",
               progress.elapsed.count(),
               progress.has_route ? "solved and surveying"
                                  : fmt::format("up to screen {}", progress.nearest.screen + 1),
               progress.states, static_cast<double>(progress.ticks) / 1e6, is_terminal_ ? "\033[K" : "\n");
}

} // namespace steeple::cli
