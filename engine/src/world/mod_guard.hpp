// What it takes to run mods' code under a CrashGuard.
#pragma once

#include "support/crash_guard.hpp"

#include <steeple/mod_code.hpp>

namespace steeple::host {

/// How long a mod's code may run before it counts as hung. Tests shorten both with STEEPLE_TEST_PATIENCE_MS.
std::chrono::milliseconds tick_patience();
/// For a mod's loading, its setup and its migration.
std::chrono::milliseconds setup_patience();

/// Empty for a mod that is part of the program.
CodeRange code_of(const ModCode& mod);

/// A crash's `library` is an index into `mods`. Null if none of them is a library.
std::unique_ptr<CrashGuard> guard_for(std::span<const ModCode> mods, std::chrono::milliseconds patience);

/// It stays reachable, so a leak checker does not report it.
void keep_for_ever(std::shared_ptr<const void> object);

/// Takes what a crash has left half changed, and never destroys it.
template <class T>
void abandon(T wreck) {
    keep_for_ever(std::make_shared<T>(std::move(wreck)));
}

} // namespace steeple::host
