// What `steeple solve` prints.
#pragma once

#include <steeple/solver.hpp>

namespace steeple::cli {

/// `dead_ends` is whether they were asked for.
void print_solution(const Solution& solution, const SolveOptions& options, bool dead_ends);
void print_solution_json(const Solution& solution, const SolveOptions& options, bool dead_ends);

/// Keeps one line up to date on a terminal, and elsewhere writes a line every few seconds. Both on standard error.
class ProgressLine {
public:
    ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ~ProgressLine();

    void show(const SolveProgress& progress);

private:
    bool is_terminal_;
    bool is_shown_ = false;
    std::chrono::duration<double> due_{1};
};

} // namespace steeple::cli
