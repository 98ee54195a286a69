// Plays with the mouse alone. The pointer is recorded as input, so replays, rewind and verify need nothing more.
#include <steeple/input.hpp>
#include <steeple/mod.hpp>

using namespace steeple;

namespace {

void steer(const WorldView& world, Buttons& buttons) {
    const steeple_pointer pointer = Input{world}.pointer();
    if (!pointer.left && !pointer.right) return;
    // The pointer is straight overhead while it is within the hero's width. A charge remembers the last way that was
    // held.
    const Box hero = hitbox(world.player()->body());
    buttons.left |= to_pixel(pointer.position.x) < hero.x;
    buttons.right |= to_pixel(pointer.position.x) >= hero.x + hero.width;
    buttons.jump |= pointer.left;
}

class MouseControl : public Mod {
    void setup() override {
        Input{world()}.use_pointer();
        if (world().player()) Input{world()}.add_filter("mouse_control.steer", 0, &steer);
    }
};

} // namespace

STEEPLE_MOD(MouseControl, .id = "mouse_control", .version = "1.0.0",
            .description = "Hold the left button to charge a jump toward the pointer, and the right to walk.",
            .name = "Mouse control")
