// The front end's own components: the devices as an input behaviour, animation and sound as outputs.
#pragma once

#include "frontend/audio/speaker.hpp"
#include "frontend/scene/scene.hpp"

namespace steeple::host {

/// What the components reach. They are local, so no snapshot, fork, save or hash holds them.
struct Wiring {
    Scene& scene;
    Speaker& speaker;
    const World* world = nullptr;
    /// What the devices add to the next tick, and to no other: ticks that a seek runs again find this empty.
    Buttons pressed = {};
};

/// The wiring must outlive the components, which end with the world or by `detach_behaviours`.
void attach_behaviours(const World& world, Wiring& wiring);
void detach_behaviours(const World& world);

} // namespace steeple::host
