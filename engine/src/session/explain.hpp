#pragma once

#include "session/tick_guard.hpp"

#include <steeple/tick_account.hpp>

namespace steeple::host {

/// Runs one tick, and gives what each step of each body did in it.
std::vector<StepReport> trace_tick(World& world, const TickInput& input, TickGuard& guard);

/// Runs one tick, and gives the player's part in it.
TickAccount account_for_tick(World& world, const TickInput& input, TickGuard& guard);

} // namespace steeple::host
