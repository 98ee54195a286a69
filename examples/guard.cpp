// A guard's patrol is interrupted by damage. A talk that is asked for meanwhile waits its turn, and the patrol resumes.
#include <steeple/steeple.hpp>

#include <iostream>

using namespace steeple;
using namespace steeple::nodes;

struct Say : Leaf {
    static constexpr auto kind = "say";
    Status tick() override {
        std::cout << "tick " << world().ticks() << ", x = " << entity()->position().x << ": " << argument(0).text()
                  << '\n';
        return Status::success;
    }
};

struct WalkTo : Leaf {
    static constexpr auto kind = "walk_to";
    Status tick() override {
        const float x = entity()->position().x;
        const double goal = argument(0).number();
        if (x == goal) return Status::success;
        entity()->set_position({x < goal ? x + 1 : x - 1, 0});
        return Status::running;
    }
};

Plan say(const char* words) { return leaf<Say>(words); }
Plan walk_to(int x) { return leaf<WalkTo>(x); }

int main() {
    World world;
    const std::vector<Action> actions{
        {.name = "main",
         .plan = repeat(forever, seq(walk_to(6), say("East is clear."), walk_to(0), say("West is clear."))),
         .on_resume = say("Where was I?")},
        {.name = "talk", .plan = seq(say("Move along."), wait(2))},
        {.name = "damage", .plan = seq(say("Ouch!"), wait(3))},
    };
    const auto guard = make_actor(world, "guard", actions, world.entities().spawn());

    while (world.ticks() < 4) world.tick();
    guard->request(10, "damage"); // takes over from the patrol, which runs at priority 0
    world.tick();
    guard->request(5, "talk"); // waits for the damage to end
    std::cout << guard->describe();
    while (world.ticks() < 18) world.tick();
}
