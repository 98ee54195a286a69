// Runs one workload for a number of ticks and prints the nanoseconds that each took. scripts/bench runs it under
// callgrind too, for the instructions.
//
//     tick_benchmark TICKS scene FOLDER [EMPTY_STEPS]
//     tick_benchmark TICKS empty | tree | idle COUNT
#include <steeple/steeple.hpp>

#include <chrono>
#include <iostream>

using namespace steeple;

namespace {

struct Idle : Act {
    static constexpr auto kind = "benchmark.idle";
    Outcome tick() override { return Outcome::pending; }
};

/// 15 nodes, all of which are visited on every tick: 5 composites and 10 leaves written by a user.
Plan fifteen_nodes() {
    using namespace nodes;
    const Plan yes = condition("benchmark.yes", [] { return true; });
    const Plan no = condition("benchmark.no", [] { return false; });
    return sequence(fallback(no, no, yes), sequence(yes, yes), fallback(no, no, sequence(yes, yes, yes)));
}

std::vector<TickInput> each_tick(const InputFile& inputs) {
    std::vector<TickInput> ticks;
    for (const InputSpan& span : inputs.spans) ticks.insert(ticks.end(), span.ticks, span.input);
    return ticks;
}

void measure(const std::vector<std::string>& words) {
    const std::string& workload = words.at(1);
    World world = workload == "scene" ? World{load_level(words.at(2))} : World{};
    std::vector<TickInput> inputs(1000);
    if (workload == "scene") {
        inputs = each_tick(load_inputs(std::filesystem::path{words.at(2)} / "inputs.tas"));
        for (int i = 0; words.size() > 3 && i < std::stoi(words[3]); ++i)
            world.player()->get<BodyComp>()->register_before("cache_velocity", "benchmark." + std::to_string(i),
                                                             [](BehaviourContext&) {});
    } else if (workload == "tree") {
        add_tree(world.entities().spawn(), fifteen_nodes());
    } else if (workload == "idle") {
        const auto theater = world.entities().spawn()->add<Theater>();
        for (int i = 0; i < std::stoi(words.at(2)); ++i) {
            theater->add<Idle>("act " + std::to_string(i));
            make_actor(world, "actor", {{"nap", nodes::wait(1)}});
        }
    } else if (workload != "empty") {
        throw Error{"there is no workload '" + workload + "'"};
    }

    const std::size_t ticks = std::stoul(words.at(0));
    const Snapshot start = world.snapshot();
    const auto began = std::chrono::steady_clock::now();
    for (std::size_t done = 0; done < ticks; done += inputs.size()) {
        if (workload == "scene") world.restore(start);
        for (const TickInput& input : std::span{inputs}.first(std::min(inputs.size(), ticks - done)))
            apply(world, input);
    }
    const std::chrono::duration<double, std::nano> took = std::chrono::steady_clock::now() - began;
    std::cout << static_cast<long>(took.count() / static_cast<double>(ticks)) << '\n';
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
