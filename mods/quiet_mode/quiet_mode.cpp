// Vetoes every sound, line of dialogue and area title.
#include <steeple/mod.hpp>
#include <steeple/sound.hpp>
#include <steeple/text.hpp>

namespace {

class QuietMode : public steeple::Mod {
    void setup() override {
        const auto veto = [](const steeple::WorldView& /*world*/, auto& /*anything*/) {
            return steeple::Verdict::veto;
        };
        steeple::Sounds{world()}.add_filter({"quiet_mode.sounds"}, veto);
        steeple::Texts{world()}.add_filter({"quiet_mode.lines"}, veto);
    }
};

} // namespace

STEEPLE_MOD(QuietMode, .id = "quiet_mode", .version = "1.0.0",
            .description = "Silences the game, and hides dialogue and area titles.",
            .category = steeple::ModCategory::observer)
