// Runs one workload and prints two numbers: the nanoseconds of processor time that each run took, in the best of the
// rounds, and the bytes that the workload holds. scripts/bench runs it under callgrind too, for the instructions.
//
//     tick_benchmark ROUNDS TIMES SCENE_FOLDER WORKLOAD [COUNT]
#include "workloads.hpp"

#include <malloc.h>

#include <ctime>
#include <iostream>
#include <map>
#include <vector>

using namespace steeple::benchmark;

namespace {

Workload make_workload(const std::filesystem::path& folder, const std::string& name, int count) {
    const std::map<std::string, std::function<Workload()>> workloads{
        {"scene", [&] { return scene(folder, 0, 0); }},
        {"steps", [&] { return scene(folder, count, 0); }},
        {"scripted", [&] { return scripted_steps(folder, count); }},
        {"screens", [&] { return scene(folder, 0, count); }},

        {"empty", empty_world},
        {"tree", fifteen_nodes},
        {"virtual", fifteen_virtual_calls},
        {"snapshot", [&] { return snapshot_and_restore(folder, count, false); }},
        {"switch", [&] { return snapshot_and_restore(folder, count, true); }},
        {"setup", [&] { return crowded_setup(count); }},
        {"save", [&] { return saves(folder, count); }},
        {"memcpy", [&] { return copy_there_and_back(folder); }},
        {"bodies", [&] { return bouncing_bodies(folder, count); }},
        {"acts", [&] { return acts(count, true); }},
        {"idle_acts", [&] { return acts(count, false); }},
        {"actors", [&] { return actors(count, true); }},
        {"idle_actors", [&] { return actors(count, false); }},
        {"crates", [&] { return piled_crates(count); }},
        {"load", [&] { return level_load(folder); }},
        {"decode", [&] { return png_decode(folder); }}};
    if (!workloads.contains(name)) throw std::runtime_error{"there is no workload '" + name + "'"};
    return workloads.at(name)();
}

std::size_t bytes_in_use() { return mallinfo2().uordblks + mallinfo2().hblkhd; }

/// Leaves out what a session's writer does.
double thread_nanoseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

void measure(const std::vector<std::string>& words) {
    const std::size_t times = std::stoul(words.at(1));
    const std::size_t bytes_before = bytes_in_use();
    const Workload workload = make_workload(words.at(2), words.at(3), words.size() > 4 ? std::stoi(words[4]) : 0);
    const std::size_t bytes = bytes_in_use() - bytes_before;
    double best = 1e18;
    for (int round = std::stoi(words.at(0)); round > 0; --round) {
        const double began = thread_nanoseconds();
        workload(times);
        best = std::min(best, thread_nanoseconds() - began);
    }
    std::cout << static_cast<long>(best / static_cast<double>(times)) << ' ' << bytes << '\n';
}

} // namespace

int main(int count, char** words) {
    try {
        measure({words + 1, words + count});
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "tick_benchmark: " << error.what() << '\n';
        return 2;
    }
}
