// Jump King's rules. This folder is compiled against the public headers alone, as a mod is.
#pragma once

#include <steeple/mod.hpp>

namespace steeple::rules {

void declare_body_tunables(const WorldView& world);
void register_blocks(const WorldView& world);
/// The 18 steps and the camera.
void register_steps(const WorldView& world);
void declare_player_tunables(const WorldView& world);
/// Makes a fresh player at the level's start.
void spawn_player(const WorldView& world);

constexpr float toward(float value, float target, float step) {
    return value + std::clamp(target - value, -step, step);
}

} // namespace steeple::rules
