// Vetoes the sound of the jump, and no other.
#include <steeple/mod.hpp>
#include <steeple/sound.hpp>

namespace {

using namespace steeple;

class SilentJump : public Mod {
    void setup() override {
        Sounds{world()}.add_filter({"silent_jump"}, [](const WorldView& /*world*/, Sound& sound) {
            return sound.name == "jump" ? Verdict::veto : Verdict::keep;
        });
    }
};

} // namespace

STEEPLE_MOD(SilentJump, .id = "silent_jump", .category = steeple::ModCategory::observer)
