#pragma once

#include <string>

namespace steeple::host::physics {

/// Box2D's version and a word for how it rounds, such as "2.4.1 9c0de1f2". Where they differ, props move differently.
const std::string& box2d_build();

} // namespace steeple::host::physics
