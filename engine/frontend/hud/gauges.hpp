// The HUD's output behaviours. Each watches one thing about the player, and keeps it ready to be shown.
#pragma once

#include <steeple/world.hpp>

namespace steeple::host {

struct Readings {
    /// The run's clock, in ticks.
    std::int64_t time = 0;
    /// From 0 to 1, during a charge.
    std::optional<float> charge;
    int charge_ticks = 0;
    /// The player's screen, from 0, and whether the player stands on it.
    int screen = 0;
    bool standing = false;
    /// The player has not yet left the first screen, and which of its lessons have been tried.
    bool learning = false, has_walked = false, has_jumped = false;
};

/// Local components on the player, which no snapshot, fork, save or hash holds.
class Gauges {
public:
    Gauges() = default;
    Gauges(const Gauges&) = delete;

    /// Adds them to a world. They end with it, or by `detach` while it exists.
    void attach(const World& world);
    void detach();
    /// The meter is a layer of the world, so that it stays over the hero when a mod turns the view over.
    void show_charge_meter(bool shown) const { meter_->set_enabled(shown); }

    [[nodiscard]] const Readings& readings() const { return readings_; }

private:
    Readings readings_;
    std::vector<Ref<steeple::Object>> components_;
    Ref<steeple::Object> meter_;
};

} // namespace steeple::host
