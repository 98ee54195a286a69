// Adds a step to the player's body from code, and times the same jump without it and with it.
#include <steeple/steeple.hpp>

#include <iostream>

/// Slows a fall for half a second per jump.
class Glide : public steeple::BodyBehaviour {
    steeple::State<std::int32_t> fuel_{*this, "fuel", 30}; // lives in the world: saved, rewound, kept across reloads

    steeple::Flow execute(steeple::BehaviourContext& context) override {
        auto& body = context.body();
        if (body.grounded) *fuel_ = 30;
        if (body.velocity.y > 1 && *fuel_ > 0) {
            body.velocity.y = 1;
            --*fuel_;
        }
        return steeple::Flow::proceed;
    }
};

/// One screen with a floor.
steeple::Level meadow() {
    std::string map;
    for (int row = 0; row < steeple::screen_rows; ++row)
        map += std::string(steeple::screen_columns, row < 41 ? '.' : '#') + '\n';
    return steeple::parse_level_text(map);
}

/// Charges for 20 ticks, lets go, and counts the ticks until the player lands.
int air_time(steeple::World& world) {
    const steeple::Body& body = world.player()->body();
    while (!body.grounded) world.tick();
    for (int tick = 0; tick < 20; ++tick) world.tick({.jump = true});
    while (body.grounded) world.tick();
    int ticks = 0;
    for (; !body.grounded; ++ticks) world.tick();
    return ticks;
}

int main() {
    steeple::World world{meadow()};
    std::cout << "a plain jump lasts " << air_time(world) << " ticks\n";

    const auto body = world.entities().find<steeple::PlayerEntity>()->get<steeple::BodyComp>();
    body->register_after<Glide>("apply_gravity", "example.glide");
    std::cout << "a gliding jump lasts " << air_time(world) << " ticks\n";
}
