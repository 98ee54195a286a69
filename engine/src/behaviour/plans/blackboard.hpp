// The variables of a plan. Each is a child object of what runs the plan, or of a subtree.
#pragma once

#include "state/store.hpp"

namespace steeple::host {

/// Holds one of an action's handlers, and shares its request's blackboard.
inline constexpr auto handler_kind = "steeple.handler";

void define_blackboard(Store& store);

/// `user` is a node, or what runs a plan. Text is valid until the entry is next written.
steeple_value read_entry(Object& user, Id key);
/// Throws if the entry has another type.
void write_entry(Object& user, steeple_name key, const steeple_value& value);
bool same_value(const steeple_value& a, const steeple_value& b);

} // namespace steeple::host
