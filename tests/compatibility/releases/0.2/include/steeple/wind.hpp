// The stock wind's formula, for whatever has to agree with it. docs/movement.md lists the kinds of wind.
#pragma once

#include <steeple/terrain.hpp>

#include <cmath>

namespace steeple {

/// From -1 to 1 and back, over about 768 ticks of the world clock.
inline float gust_at(std::int64_t clock) {
    const auto seconds = static_cast<float>(17 * static_cast<double>(clock) / 1000.0);
    const double angle = seconds * 0.48124886F;
    const float bias = std::cos(angle) > 0 ? 1 : -1;
    return std::clamp(2 * static_cast<float>(std::sin(angle)) + bias, -1.0F, 1.0F);
}

/// What a screen's wind adds to a body's sideways velocity in one tick. `strength` and `step` are the tunables
/// "wind.strength" and "wind.step".
inline float wind_push(const steeple_screen& screen, std::int64_t clock, float strength, float step) {
    for (std::uint32_t i = screen.marker_count; i-- > 0;) {
        if (!has(screen.markers[i], trait::windy)) continue;
        const int kind = screen.markers[i].colour.red;
        if (kind < 192 || kind > 239) return gust_at(clock) * strength;
        const float graded = step * static_cast<float>(kind % 16 + 1);
        if (kind < 208) return gust_at(clock) * graded;
        return kind < 224 ? -graded : graded;
    }
    return 0;
}

} // namespace steeple
