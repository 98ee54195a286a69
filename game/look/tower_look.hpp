#pragma once

#include <steeple/assets.hpp>
#include <steeple/look.hpp>

#include <memory>

namespace steeple::tower {

/// Its scenery is made for classic screens, so in a free level, or one from Tiled, it draws only the hero.
/// Throws an Error that names an asset, or the level's themes.txt, that is missing or malformed.
std::unique_ptr<Look> make_look(const Assets& assets, const Level& level);

} // namespace steeple::tower
