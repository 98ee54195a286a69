// What it takes to run mods' code under a CrashGuard.
#pragma once

#include "crash/crash_guard.hpp"

#include <steeple/world.hpp>

namespace steeple::host {

/// Empty for a mod that is part of the program.
CodeRange code_of(const ModCode& mod);

/// A crash's `library` is an index into `mods`. Null if none of them is a library.
std::unique_ptr<CrashGuard> guard_for(std::span<const ModCode> mods, std::chrono::milliseconds patience);

/// These take a world that a crash has left half changed, and never destroy it.
void abandon(World wreck);
void abandon(std::unique_ptr<Engine> wreck);

/// As `World::load_state`. If a mod crashes, this abandons the world and throws a Fault.
std::vector<std::string> load_guarded(World& world, const SavedState& state);

} // namespace steeple::host
