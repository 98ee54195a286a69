// What tick_benchmark can measure. scripts/bench builds it against release 0.1.0 too, so it uses nothing newer.
// Each function sets a workload up, and gives what runs it once.
#pragma once

#include <filesystem>
#include <functional>

namespace steeple::benchmark {

/// Does its work a number of times.
using Workload = std::function<void(std::size_t times)>;

template <class Once>
Workload repeating(Once once) {
    return [once](std::size_t times) mutable {
        for (std::size_t i = 0; i < times; ++i) once();
    };
}

/// Ticks of a conformance scene, with steps that do nothing added to the body and empty screens added on top.
Workload scene(const std::filesystem::path& folder, int extra_steps, int extra_screens);
/// Ticks of a player whose body has that many of a Lua step.
Workload scripted_steps(const std::filesystem::path& folder, int count);
Workload empty_world();
/// 5 composites and 10 leaves written by a user, all of which are visited on every tick.
Workload fifteen_nodes();
/// In a world with that many more bodies; `switches` disables one of them in between.
Workload snapshot_and_restore(const std::filesystem::path& folder, int bodies, bool switches);
/// Makes a world whose setup spawns entities of one name.
Workload crowded_setup(int count);
/// Has a session save, in a world with that many more bodies.
Workload saves(const std::filesystem::path& folder, int bodies);
/// Ticks of a world with many of something, all busy or all idle.
Workload bouncing_bodies(const std::filesystem::path& folder, int count);
Workload acts(int count, bool busy);
Workload actors(int count, bool busy);
Workload piled_crates(int count);
Workload level_load(const std::filesystem::path& folder);

// The baselines.

Workload fifteen_virtual_calls();
/// Two copies of as many bytes as the scene's snapshot has.
Workload copy_there_and_back(const std::filesystem::path& folder);
Workload png_decode(const std::filesystem::path& folder);

} // namespace steeple::benchmark
