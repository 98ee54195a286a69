#pragma once

#include "body/stock/motion.hpp"

#include <steeple/player.hpp>

namespace steeple::stock {

/// Moves a body's screen. A jump that barely pokes into the screen above does not take the camera with it.
class Camera final : public Component {
public:
    static constexpr auto kind = "steeple.camera";
    static constexpr Stage stage = Stage::camera;

    void update(float /*step*/) override {
        Body* body = body_.find();
        if (body == nullptr) return;
        const int top = -screen_height * body->screen;
        const int middle = to_pixel(body->position.y) + body->height / 2;
        if (!body->in_sand && (middle < top || middle >= top + screen_height)) follow(*body);
        if (body->screen != body->last_screen) announce(*body);
    }

private:
    [[gnu::noinline]] void announce(const Body& body) const {
        world().events().emit(event::screen_entered, entity(), body.screen);
    }
    [[gnu::noinline]] void follow(Body& body) const {
        const int target = screen_of(body, world().terrain().level().screen_count);
        const bool against_gravity = (target > body.screen) != body.upside_down;
        const bool keeps_going = against_gravity ? fall_speed(body) <= -*rise_speed_ : fall_speed(body) > 0;
        if (body.grounded || keeps_going) body.screen = target;
    }

    Sibling<BodyComp> body_{*this};
    Tunable rise_speed_{*this, "camera.rise_speed"};
};

} // namespace steeple::stock
