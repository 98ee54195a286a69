// A score that input changes, logic keeps and output shows.
#include <steeple/steeple.hpp>

#include <iostream>

using namespace steeple;

struct Score : LogicBehaviour<int> {
    static constexpr auto kind = "score";
    void add(int points) {
        data() += points;
        notify_data_changed();
    }
};

struct ScoreKeys : InputBehaviour {
    static constexpr auto kind = "score_keys";
    void update(float /*step*/) override {
        if (world().buttons().jump) logic<Score>()->add(10);
    }
};

struct ScoreBoard : OutputBehaviour {
    static constexpr auto kind = "score_board";
    Observer<Score> score{*this, [](int points) { std::cout << "score: " << points << '\n'; }};
};

int main() {
    World world;
    const auto game = world.entities().spawn("game");
    game->add<Score>();
    game->add<ScoreKeys>();
    game->add<ScoreBoard>();

    world.tick({.jump = true});
    const Snapshot checkpoint = world.snapshot();
    world.tick();
    world.tick({.jump = true});
    world.restore(checkpoint); // the board hears of this too
}
