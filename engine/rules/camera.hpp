#pragma once

#include "steps/motion.hpp"

#include <steeple/player.hpp>

namespace steeple::rules {

/// Moves a body's screen. A jump that barely pokes into the screen above does not take the camera with it.
class Camera final : public Component {
public:
    static constexpr auto kind = "steeple.camera";
    static constexpr Stage stage = Stage::camera;

    void update(float /*step*/) override {
        Body* body = body_.find();
        if (body != nullptr && (is_out_of_view(*body) || body->screen != body->last_screen)) [[unlikely]]
            keep_up_with(*body);
    }

private:
    static bool is_out_of_view(const Body& body) {
        const int below_top = to_pixel(body.position.y) + body.height / 2 + screen_height * body.screen;
        return below_top < 0 || below_top >= screen_height;
    }
    [[gnu::noinline]] void keep_up_with(Body& body) const {
        if (!body.in_sand && is_out_of_view(body)) follow(body);
        if (body.screen != body.last_screen) world().events().emit(event::screen_entered, entity(), body.screen);
    }
    void follow(Body& body) const {
        const int target = screen_of(body, world().terrain().level().screen_count);
        const bool against_gravity = (target > body.screen) != body.upside_down;
        const bool keeps_going = against_gravity ? fall_speed(body) <= -*rise_speed_ : fall_speed(body) > 0;
        if (body.grounded || keeps_going) body.screen = target;
    }

    Sibling<BodyComp> body_{*this};
    Tunable rise_speed_{*this, "camera.rise_speed"};
};

} // namespace steeple::rules
