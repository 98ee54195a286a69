// Inside the real game, plugs in a PlayStation pad, begins a charge with it, and pulls it out.
#include "support/virtual_pad.hpp"

#include <steeple/drawing.hpp>
#include <steeple/mod.hpp>

#include <optional>

using namespace steeple;

namespace {

class LoosePad : public Mod {
    void setup() override {
        Drawing{world()}.add_layer({"loose_pad.hand"}, Space::screen, [](const Frame& frame) {
            static std::optional<test::VirtualPad> pad;
            static int frames_plugged_in = 0;
            static bool is_done = false;
            if (is_done || frame.world().player()->body().position.x == 231) return; // until the test has the focus
            if (!pad) pad.emplace(test::playstation_pad);
            if (++frames_plugged_in == 5) pad->press(0, true);
            is_done = Pose{frame.world().player()->get<PoseComponent>()->data().pose} == Pose::charge;
            if (is_done) pad.reset();
        });
    }
};

} // namespace

STEEPLE_MOD(LoosePad, .id = "loose_pad", .version = "1.0.0", .category = ModCategory::observer)
