// What tick_benchmark can measure. Each function sets a workload up, and gives what runs it once.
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
Workload empty_world();
/// 5 composites and 10 leaves written by a user, all of which are visited on every tick.
Workload fifteen_nodes();
Workload snapshot_and_restore(const std::filesystem::path& folder);
/// Ticks of a world with many of something, all busy or all idle.
Workload bouncing_bodies(const std::filesystem::path& folder, int count);
Workload acts(int count, bool busy);
Workload actors(int count, bool busy);
Workload level_load(const std::filesystem::path& folder);

// The baselines.

/// Steps of a Box2D world with the scene's solid tiles, and a box that walks and jumps on the scene's inputs.
Workload box2d_character(const std::filesystem::path& folder);
Workload fifteen_virtual_calls();
/// Two copies of as many bytes as the scene's snapshot has.
Workload copy_there_and_back(const std::filesystem::path& folder);
Workload png_decode(const std::filesystem::path& folder);

} // namespace steeple::benchmark
