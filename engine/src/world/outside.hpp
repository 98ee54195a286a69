// How recordings and sessions, which are outside a world, reach into it.
#pragma once

#include <steeple/c/input.h>
#include <steeple/input_file.hpp>

#include <set>

namespace steeple::host {

/// The bits that the input's named buttons have in this world, and those of its own that have a name.
std::uint32_t mod_button_bits(const World& world, const TickInput& input);
/// The input's buttons, with those bits.
inline Buttons buttons_for(const World& world, const TickInput& input) {
    Buttons buttons = input.buttons;
    if (buttons.extra != 0 || !input.mod_buttons.empty()) buttons.extra = mod_button_bits(world, input);
    return buttons;
}
/// Runs a tick with the input's buttons and events. A live one adds the events that were posted; another drops them.
void tick_with(World& world, const TickInput& input, bool live);
/// A line for each button in the spans that cannot be pressed in this world.
std::vector<std::string> describe_unknown_buttons(const World& world, std::span<const InputSpan> spans);

/// The ids of the mods whose blocks, data or tunables the level has, or that it requires, and the essential ones.
std::set<std::string> mods_of_level(const World& world);
/// How many ticks the run's timer leaves out.
std::int64_t untimed_ticks(const WorldView& world);
/// Whether some mod has simulated ahead from this world.
bool has_been_foreseen(const World& world);

/// Sends an event to observers and outputs alone. Whatever they do to the simulation is undone and reported. Throws a
/// Fault if a mod's listener fails.
void tell_watchers(World& world, const Name& name, double value, const void* data);

/// Takes only a snapshot. The result does the rest of `World::save_state`, at any time and on any thread.
std::function<SavedState()> save_state_later(const World& world);

/// What a tick needs for its pointer to be there. Empty if it is already, or no mod uses it.
std::optional<OutsideEvent> event_for_pointer(const World& world, const steeple_pointer& wanted);

bool uses_pointer(const World& world);

} // namespace steeple::host
