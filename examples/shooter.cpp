// Four acts whose conflicts are settled by blocks, and whose order by a prologue.
#include <steeple/steeple.hpp>

#include <iostream>

using namespace steeple;

struct Gun : LogicBehaviour<int> {
    static constexpr auto kind = "gun";
};

struct Move : Act {
    Outcome tick() override {
        entity()->set_position(entity()->position() + Vec2{1, 0});
        return Outcome::pending;
    }
};

struct Aim : Act {
    Outcome tick() override { return Outcome::success; }
};

struct Reload : Act {
    State<int> ticks_left{*this, "ticks_left"};
    Sibling<Gun> rounds{*this};

    Outcome enter() override {
        *ticks_left = 2;
        return Outcome::pending;
    }
    Outcome tick() override {
        if (--*ticks_left > 0) return Outcome::pending;
        *rounds = 6;
        return Outcome::success;
    }
};

struct Shoot : Act {
    Sibling<Gun> rounds{*this};

    void setup() override { block(act("move")); }
    Prologues prologues() override {
        if (*rounds > 0) return {act("aim")};
        return Prologues::in_stages({{act("reload")}, {act("aim")}});
    }
    Outcome enter() override {
        std::cout << "tick " << world().ticks() << ": bang, " << --*rounds << " left\n";
        return Outcome::success;
    }
};

int main() {
    World world;
    const auto hunter = world.entities().spawn("hunter");
    hunter->add<Gun>();
    const auto theater = hunter->add<Theater>();
    const auto move = theater->add<Move>("move");
    theater->add<Aim>("aim");
    theater->add<Reload>("reload");
    const auto shoot = theater->add<Shoot>("shoot");

    move->perform();
    world.tick();
    shoot->perform(); // stops the hunter, who must reload and then aim
    if (move->perform() == Refusal::blocked) std::cout << theater->describe();
    while (shoot->ongoing()) world.tick();

    shoot->perform(); // the gun is loaded now
    while (shoot->ongoing()) world.tick();
    move->perform();
    world.tick();
    std::cout << "the hunter took " << hunter->position().x << " steps\n";
}
