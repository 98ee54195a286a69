#pragma once

#include <steeple/player.hpp>

#include <cmath>

namespace steeple::rules {

class HandleTeleport final : public BodyBehaviour {
public:
    Flow execute(BehaviourContext& context) override {
        if (has(context.screen(), trait::exit)) [[unlikely]]
            leave_by_exit(context);
        return Flow::proceed;
    }

private:
    [[gnu::noinline]] void leave_by_exit(BehaviourContext context) const {
        Body& body = context.body();
        const int centre = to_pixel(body.position.x) + body.width / 2;
        if (centre >= 0 && centre <= screen_width) return;
        const Tile* exit = find_exit(context.screen(), centre < 0);
        if (exit == nullptr) return;

        constexpr float height = screen_height;
        const int from = to_pixel((height - body.position.y) / height);
        const float y = truncate_.is_on() ? std::trunc(body.position.y) : body.position.y;
        body.position.x += centre < 0 ? screen_width : -screen_width;
        body.position.y = y - height * static_cast<float>(exit->colour.red - 1 - from);
        body.screen = screen_of(body, context.level().screen_count);
        context.set(teleported_);
        world().events().emit(event::teleport, context.entity(), body.screen);
    }

    /// The last exit on that side, or else the last on the other.
    static const Tile* find_exit(const steeple_screen& screen, bool on_left) {
        const Tile* other_side = nullptr;
        for (std::uint32_t i = screen.marker_count; i-- > 0;) {
            const Tile& marker = screen.markers[i];
            if (!has(marker, trait::exit)) continue;
            if ((marker.column < screen_columns / 2) == on_left) return &marker;
            if (other_side == nullptr) other_side = &marker;
        }
        return other_side;
    }

    Tunable truncate_{*this, "teleport.truncate"};
    Flag teleported_{*this, "teleported_player"};
};

} // namespace steeple::rules
