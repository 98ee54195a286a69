// The list under "entities" in level.json, which the objects of a map from Tiled join.
#pragma once

#include "world/engine.hpp"

namespace steeple::host {

/// Makes each entity whose kind is defined, and reports the other kinds. Throws an Error for a malformed list.
void place_level_entities(Engine& engine);

} // namespace steeple::host
