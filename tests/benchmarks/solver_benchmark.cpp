// Times the solver on generated towers of 43 screens, on one thread and on two.
//
//     solver_benchmark [SEED [THREADS [FOLDER]]]
//
// Given a folder, it also writes the towers there as levels.
#include "support/towers.hpp"

#include <steeple/solver.hpp>
#include <steeple/steeple.hpp>

#include <fmt/format.h>

#include <ctime>

#include <sys/resource.h>

using namespace steeple;

namespace {

constexpr int screens = 43;

bool wins(const Level& level, const InputFile& route) {
    World world{level};
    for (const InputSpan& span : route.spans)
        for (std::int64_t tick = 0; tick < span.ticks; ++tick) apply(world, span.input);
    return world.player()->progress().won;
}

/// Of the process so far.
long peak_megabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss / 1024;
}

} // namespace

int main(int count, char** arguments) {
    const auto seed = static_cast<std::uint32_t>(count > 1 ? std::atoi(arguments[1]) : 1);
    const std::vector<int> thread_counts = count > 2 ? std::vector{std::atoi(arguments[2])} : std::vector{1, 2};
    constexpr auto row = "{:<16} {:>7} {:>7} {:>7} {:>8} {:>7} {:>7} {:>9} {:>5} {:>8}\n";
    fmt::print(row, "Solver", "threads", "wall s", "CPU s", "speed-up", "peak MB", "states", "M ticks", "jumps",
               "tightest");

    for (const auto& [name, difficulty] :
         {std::pair{"fair", test::Difficulty::fair}, {"cruel", test::Difficulty::cruel}}) {
        const Level level = test::generate_tower(seed, screens, difficulty);
        if (count > 3) test::write_level(level, std::filesystem::path{arguments[3]} / name);
        std::optional<double> first_seconds;
        for (const int threads : thread_counts) {
            const std::clock_t began = std::clock();
            const Solution solution = solve(World{level}, {.threads = threads});
            const double processor = static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
            if (solution.verdict != SolveVerdict::solved || !wins(level, solution.route)) {
                fmt::print(stderr, "The {} tower of seed {} was not won. The search reached screen {}.\n", name, seed,
                           solution.effort.highest.screen + 1);
                return 1;
            }
            const double seconds = solution.effort.elapsed.count();
            first_seconds = first_seconds.value_or(seconds);
            fmt::print(row, fmt::format("{} {} screens", name, screens), threads, fmt::format("{:.2f}", seconds),
                       fmt::format("{:.2f}", processor), fmt::format("{:.2f}", *first_seconds / seconds),
                       peak_megabytes(), solution.effort.states,
                       fmt::format("{:.1f}", static_cast<double>(solution.effort.ticks) / 1e6), solution.jumps.size(),
                       solution.tightest_jump()->window.size());
            std::fflush(stdout);
        }
    }
}
