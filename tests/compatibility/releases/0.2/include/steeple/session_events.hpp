// A session's events. They come between ticks and are not recorded, so only observers and output behaviours hear them.
// The `data` of each is a steeple_statistics, and its `value` is 1 if the run has been won.
#pragma once

#include <steeple/basics.hpp>
#include <steeple/c/session_events.h>

namespace steeple::event {

/// The session has opened, with a resumed run or a new one.
inline constexpr Name session_start{"session_start"};
inline constexpr Name pause{"pause"}, resume{"resume"};
/// A run that has begun and is not won is dropped for a new one.
inline constexpr Name give_up{"give_up"};
/// The live run's world hears these two last, before a new run and as the session closes.
inline constexpr Name level_end{"level_end"}, unload{"unload"};
/// Heard in the new run's world, before its first tick.
inline constexpr Name new_run{"new_run"};
/// The world has been put at another tick of its timeline, by a rewind, a seek or a savestate.
inline constexpr Name restored{"restored"};
/// This world has taken another's place: after a reload or a fault, or for a new run, practice or playback.
inline constexpr Name replaced{"replaced"};

} // namespace steeple::event
