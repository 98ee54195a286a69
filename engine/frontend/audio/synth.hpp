// Turns the recipes of assets/sounds.txt into samples.
#pragma once

#include <steeple/assets.hpp>

namespace steeple::host {

inline constexpr int sample_rate = 44100;

/// Throws an Error that names a line that is not a voice. It makes no samples, and so is quick.
void check_recipe(const AssetSection& recipe);

/// Mono, fading in and out, and peaking below -6 dBFS. Throws as `check_recipe` does.
std::vector<std::int16_t> synthesise(const AssetSection& recipe);

} // namespace steeple::host
