// The characters that a level's level.json places. docs/characters.md is the guide.
#pragma once

#include <steeple/level.hpp>
#include <steeple/mod_code.hpp>

namespace steeple::cast {

/// Give it to every world. It is an observer, so it cannot move the player, and is in no hash, replay or search.
/// Nothing of it runs in a tick of a level without characters.
ModCode characters();

} // namespace steeple::cast
