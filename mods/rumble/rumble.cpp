// Shakes the pad when the player lands, bumps or splats.
#include <steeple/mod.hpp>
#include <steeple/outside.hpp>
#include <steeple/settings.hpp>

using namespace steeple;

namespace {

class Rumble : public Mod {
    void setup() override {
        Settings{world()}.declare(
            {.name = "rumble.strength", .label = "Strength", .type = SettingType::number, .initial = 1, .step = 0.1F});
        if (const auto player = world().player())
            for (const Name& heard : {event::land, event::bump, event::splat}) listen(heard, player);
    }

    // Ticks that nobody plays, such as a rewind's, shake nothing.
    void on_event(const Event& heard) override {
        const bool is_splat = heard.is(event::splat);
        const float force = is_splat ? 1 : std::clamp(static_cast<float>(heard.value) / 20, 0.2F, 0.5F);
        Outside{world()}.rumble(force * Settings{world()}.get("rumble.strength"), is_splat ? 24 : 5);
    }
};

} // namespace

STEEPLE_MOD(Rumble, .id = "rumble", .version = "1.0.0", .description = "Shakes the pad when you land, bump or splat.",
            .category = ModCategory::observer, .name = "Rumble")
