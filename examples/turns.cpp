// A turn-based fight. Each round is a task graph: the heroes go one after another, then the rats all at once.
#include <steeple/steeple.hpp>

#include <iostream>

using namespace steeple;
using namespace steeple::nodes;

/// Its arguments are who moves, and for how many ticks.
struct Turn : Leaf {
    static constexpr auto kind = "turn";
    State<int> spent{*this, "spent"};

    Status tick() override {
        if (++*spent < argument(1).number()) return Status::running;
        std::cout << "tick " << world().ticks() << ": " << argument(0).text() << " has moved\n";
        return Status::success;
    }
};

Plan round_with(int rat_count) {
    Plan rats = nodes::fork();
    for (int rat = 1; rat <= rat_count; ++rat) rats.add(leaf<Turn>("rat " + std::to_string(rat), 2));
    return seq(leaf<Turn>("the knight", 2), leaf<Turn>("the archer", 1), rats);
}

int main() {
    World world;
    for (int rats = 2; rats >= 0; --rats) {
        const auto round = world.tasks().assemble(round_with(rats));
        std::cout << "a round of " << world.tasks().in_progress() << " turns\n";
        while (round) world.tick(); // a graph is freed when it is done
    }
}
