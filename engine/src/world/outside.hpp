// How recordings and sessions, which are outside a world, reach into it.
#pragma once

#include <steeple/input_file.hpp>

namespace steeple::host {

/// The input's buttons with the bits that its named ones have in this world, and no bit that has no name.
Buttons buttons_for(const World& world, const TickInput& input);
/// Runs a tick with the input's buttons and events. A live one adds the events that were posted; another drops them.
void tick_with(World& world, const TickInput& input, bool live);
/// A line for each button in the spans that cannot be pressed in this world.
std::vector<std::string> describe_unknown_buttons(const World& world, std::span<const InputSpan> spans);

/// Sends an event to observers and outputs alone. Whatever they do to the simulation is undone and reported.
void tell_watchers(World& world, const Name& name, double value, const void* data);

} // namespace steeple::host
