#pragma once

#include <steeple/world.hpp>

namespace steeple::host {

/// The lowest place on a screen (from 0) where a fresh player stays put without winning, if there is one.
std::optional<Vec2> find_standing_place(const World& world, int screen);

} // namespace steeple::host
