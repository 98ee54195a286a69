#pragma once

#include <steeple/steeple.hpp>

namespace steeple::test {

template <class Setup>
class ScriptedMod final : public Mod {
    void setup() override { Setup{}(world()); }
};

/// A mod whose setup is a lambda that captures nothing.
template <class Setup>
ModCode scripted(const char* id, Setup /*setup*/, ModCategory category = ModCategory::rules) {
    return mod_from_class<ScriptedMod<Setup>>({.id = id, .category = category});
}

} // namespace steeple::test
