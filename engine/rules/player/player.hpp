// The stock player. Everything in this folder uses the public interface alone, as a mod would.
#pragma once

#include <steeple/mod.hpp>

namespace steeple::rules {

void declare_player_tunables(const WorldView& world);
/// Makes a fresh player at the level's start.
void spawn_player(const WorldView& world);

/// Adds "splat", "charge" and "walk", with the blocks that settle their conflicts.
void add_player_acts(const Ref<Theater>& theater);
/// Chooses among the acts, and sets the pose.
Plan player_tree();

/// -1, 0 or 1.
constexpr int direction_of(const steeple_controls& controls) {
    return (controls.held.right ? 1 : 0) - (controls.held.left ? 1 : 0);
}

} // namespace steeple::rules
