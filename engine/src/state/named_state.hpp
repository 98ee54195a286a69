// A store's state by name: what hashes and saves are made of.
#pragma once

#include "state/snapshots.hpp"

#include <steeple/saved_state.hpp>

namespace steeple::host {

/// The id of the block that each bit of a block set stands for.
using BlockNames = std::span<const std::string>;

std::uint64_t hash_state(const Store& store, BlockNames blocks);

/// Every shared object, with nothing yet marked as set up.
SavedState export_state(const Snapshot& snapshot, BlockNames blocks);

/// Makes the store hold exactly these objects, whose kinds must be defined. A field that is not listed gets its initial
/// value, and so does one whose type has changed; gives a line for each of the latter.
std::vector<std::string> import_state(Store& store, const SavedState& state, BlockNames blocks);

} // namespace steeple::host
