// The list under "props" in level.json. docs/props.md gives its format.
#pragma once

#include "state/store.hpp"

namespace steeple::host::physics {

/// Puts the props of the store's level, if it has any, into the world. Throws an Error that names the file and the
/// place.
void place_level_props(Store& store);

} // namespace steeple::host::physics
