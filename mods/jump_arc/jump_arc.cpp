// While the player charges, lets go of the jump on a copy of the world and draws where it leads.
#include <steeple/drawing.hpp>
#include <steeple/futures.hpp>
#include <steeple/mod.hpp>

namespace {

using namespace steeple;

constexpr int tick_limit = 600;
constexpr Rgba gold{255, 232, 128};
constexpr Rgba red{255, 96, 200};
constexpr Rgba shadow{16, 12, 28, 160};

Pose pose_in(const WorldView& world) { return Pose{world.player()->get<PoseComponent>()->data().pose}; }

void draw_dot(const Frame& frame, const Body& body) {
    const Vec2 middle = body.position + Vec2{static_cast<float>(body.width), static_cast<float>(body.height)} * 0.5F;
    frame.circle(middle, 2, shadow);
    frame.circle(middle, 1, gold);
}

void draw_arc(const Frame& frame) {
    if (!frame.world().player() || pose_in(frame.world()) != Pose::charge) return;
    const std::optional<Future> future = Futures{frame.world()}.sync();
    if (!future) return;

    // The direction counts on the tick that lets go. After that the hands are off.
    Buttons buttons = frame.world().buttons();
    buttons.jump = false;
    for (int tick = 0; tick < tick_limit && future->tick(std::exchange(buttons, {})); ++tick) {
        const Body& body = future->player()->body();
        if (tick > 0 && is_supported(body))
            return frame.rectangle(hitbox(body), pose_in(*future) == Pose::splat ? red : gold, 1);
        if (tick % 2 == 0) draw_dot(frame, body);
    }
}

class JumpArc : public Mod {
    void setup() override {
        Drawing{world()}.add_layer({.name = "jump_arc.arc", .before = "player"}, Space::world, &draw_arc);
    }
};

} // namespace

STEEPLE_MOD(JumpArc, .id = "jump_arc", .version = "1.0.0",
            .description = "Shows where the jump that you are charging would go.", .category = ModCategory::observer,
            .assists = "shows where a jump lands")
