#pragma once

#include <steeple/input_file.hpp>
#include <steeple/tick_account.hpp>

namespace steeple::host {

/// Runs one tick, and gives what each step of each body did in it.
std::vector<StepReport> trace_tick(World& world, const TickInput& input);

/// Runs one tick, and gives the player's part in it.
TickAccount account_for_tick(World& world, const TickInput& input);

} // namespace steeple::host
