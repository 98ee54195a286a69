// A loaded state may lack a mod's acts and nodes, or have back those that an earlier load put aside, while the rest
// still refer to how things were. This makes them agree again. It changes nothing in a state that is whole.
#pragma once

#include "state/store.hpp"

namespace steeple::host {

/// May run hooks. Gives a line for each plan that had to be cut short.
std::vector<std::string> repair_behaviours(Store& store);

} // namespace steeple::host
