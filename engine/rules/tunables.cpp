#include "rules.hpp"

namespace steeple::rules {

void declare_body_tunables(const WorldView& world) {
    // The bounds keep every result finite, whatever a level or the command line asks for.
    constexpr float most = 100000;
    const auto number = [&](const char* name, float value, float minimum, const char* description) {
        world.tunables().declare({name, value, description, minimum, most});
    };
    const auto factor = [&](const char* name, float value, float minimum, const char* description) {
        world.tunables().declare({name, value, description, minimum, 1});
    };
    const auto toggle = [&](const char* name, bool on, const char* description) {
        world.tunables().declare({name, on ? 1.0F : 0.0F, description, 0, 1, true});
    };
    number("timer.step", 1.0F / 60, 0, "What a timer gains each tick, in seconds");
    number("timer.restart_clock", -1, -most, "The world clock on the tick of an input file's X");
    number("gravity", 153.0F / 595, -most, "What the downward speed gains each tick");
    number("fall.cap", 10, 0, "The fastest fall; landing at it is a splat");
    number("walk.speed", 1.5F, 0, "The speed of walking");
    factor("wall.bounce", 0.5F, -1, "The share of the sideways speed that a wall gives back");
    factor("ceiling.drag", 0.5F, -1, "The share of the sideways speed that is left after hitting a ceiling");
    number("ice.friction", 0.1F, 0, "The sideways speed lost each tick on ice");
    factor("water.scale", 0.5F, 0, "Scales moves, gravity and charging in water");
    factor("sand.x_scale", 0.25F, 0, "Scales sideways moves in sand");
    factor("sand.rise_scale", 0.5F, 0, "Scales upward moves in sand");
    number("sand.sink_speed", 0.75F, 0, "The fastest fall in sand");
    number("wind.strength", 0.1F, -most, "What a full gust of the ordinary wind adds each tick");
    number("wind.step", 0.0125F, -most, "The difference between neighbouring kinds of graded wind");
    number("camera.rise_speed", 3, 0, "The upward speed from which the camera follows into the screen above");
    toggle("slope.classic", true, "Bottom-left slopes collide like bottom-right ones, as classic maps expect");
    toggle("teleport.truncate", true, "A teleport drops the fraction of y");
    toggle("collision.sweep", false, "Moves longer than the hitbox cannot pass through walls");
}

} // namespace steeple::rules
