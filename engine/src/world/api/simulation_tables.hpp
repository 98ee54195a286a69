#pragma once

#include <steeple/c/colliders.h>
#include <steeple/c/overrides.h>
#include <steeple/c/props.h>

namespace steeple::host {

const steeple_colliders_table* colliders_table();
const steeple_overrides_table* overrides_table();
const steeple_props_table* props_table();

} // namespace steeple::host
