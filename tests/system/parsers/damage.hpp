#pragma once

#include "support/callback.hpp"

#include <string>

namespace steeple::test {

/// Gives `read` seeded damaged copies of a good file. It must take each, or throw an Error of one line, and must do
/// each at least once. STEEPLE_DAMAGE_ROUNDS in the environment says how many copies; `--rng-seed` gives others.
void check_survives_damage(const std::string& good, const Callback<void, const std::string&>& read);

} // namespace steeple::test
