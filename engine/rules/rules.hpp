// The stock steps, blocks and camera. Everything in this folder uses the public interface alone, as a mod would.
#pragma once

#include <steeple/mod.hpp>

namespace steeple::rules {

void declare_body_tunables(const WorldView& world);
void register_blocks(const WorldView& world);
/// The 18 steps and the camera.
void register_steps(const WorldView& world);

constexpr float toward(float value, float target, float step) {
    return value + std::clamp(target - value, -step, step);
}

} // namespace steeple::rules
