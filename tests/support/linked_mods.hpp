// Mods that live in the test program.
#pragma once

#include <steeple/mod_code.hpp>

namespace steeple::test {

/// "lift": lightens every seventh tick of a fall by its tunable "lift.strength", and counts in its field "ticks".
ModCode lift_mod();
/// "paint": declares that it only adds blocks.
ModCode block_mod();
/// "watcher": an observer that counts jumps.
ModCode watcher_mod();
/// "vandal": an observer that tries to move the player and to change gravity.
ModCode vandal_mod();
/// "bomb": its step "bomb.fuse" throws on tick 200.
ModCode bomb_mod();
/// "rot": its step writes NaN from its 150th call on, which it counts outside the world.
ModCode rot_mod();
/// "bomb_fan": needs "bomb".
ModCode bomb_fan_mod();
/// "forgetful": its step counts in a plain member.
ModCode forgetful_mod();
/// "sly": its block behaviour, which runs inside one of the engine's steps, counts in a global.
ModCode sly_mod();
/// "sprint": declares that it only adds blocks, and triples the walking speed.
ModCode sprint_mod();
/// "seer": an observer whose layer simulates ahead, and which does not say so.
ModCode seer_mod();
/// "poison": calls `deed` on the player's body, outside its steps, as tick 150 ends.
ModCode poison_mod(void (*deed)(Body&), bool from_listener);

} // namespace steeple::test
