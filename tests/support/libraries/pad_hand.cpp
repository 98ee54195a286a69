// Inside the real game, works an Xbox pad as a test's file says. Each of its lines is "press N", "lift N" or "hat N".
#include "support/virtual_pad.hpp"

#include <steeple/drawing.hpp>
#include <steeple/mod.hpp>

#include <cstdlib>
#include <fstream>

using namespace steeple;

namespace {

/// One line a frame. On a slow machine a longer tap would last until the menus repeat it.
void obey(const Frame& /*frame*/) {
    // It is never destroyed, since SDL has ended by then.
    alignas(test::VirtualPad) static std::array<std::byte, sizeof(test::VirtualPad)> room;
    static auto* const pad = new (room.data()) test::VirtualPad{test::xbox_pad};
    static std::streampos done = 0;
    std::ifstream orders{std::getenv("PAD_ORDERS")};
    std::string verb;
    int number = 0;
    if (!(orders.seekg(done) >> verb >> number) || orders.get() != '\n') return;
    done = orders.tellg();
    verb == "hat" ? pad->tilt_hat(static_cast<Uint8>(number)) : pad->press(number, verb == "press");
}

class PadHand : public Mod {
    void setup() override { Drawing{world()}.add_layer({"pad_hand.hand"}, Space::screen, &obey); }
};

} // namespace

STEEPLE_MOD(PadHand, .id = "pad_hand", .version = "1.0.0", .category = ModCategory::observer)
