// Lets a saved state outlive the setup that it began with. A save notes what play changed since its setup; opening it
// applies those changes to today's setup, as a three-way merge does.
#pragma once

#include <steeple/saved_state.hpp>

#include <functional>

namespace steeple::host {

/// Fills in `as_set_up`, `moved`, `switched` and `reordered`. `setup` is the state right after setup.
void mark_changes(SavedState& state, const SavedState& setup);

struct MergedState {
    SavedState state;
    /// What belongs to absent mods, or to kinds that are not defined.
    std::vector<SavedObject> dormant;
    std::vector<std::string> messages;
};

struct Availability {
    std::function<bool(const std::string&)> has_owner;
    std::function<bool(const std::string&)> has_kind;
};

/// Throws if `saved` repeats a handle or nests too deep.
MergedState merge_state(const SavedState& saved, const SavedState& setup, const Availability& available);

} // namespace steeple::host
