// What the solver's tests build their levels from.
#pragma once

#include "support/room.hpp"

namespace steeple::test {

/// Lays a ledge on the first screen, with the goal on it.
inline Room& with_goal_on(Room& room, Box ledge) {
    room.fill(ledge, paint::solid);
    room.level.goals = {{0, {ledge.x - 8, ledge.y - 32, ledge.width + 16, 32}}};
    return room;
}

/// The floor is only `width` wide, against the left edge, with a wall to its right: a quick room to search whole.
inline Room cell(int width) {
    Room room;
    room.fill({width, 0, screen_width - width, 328}, paint::solid).level.start = {8, 302};
    return room;
}

/// A full jump rises 153 pixels, and this goal is 200 up.
inline Room out_of_reach() {
    Room room = cell(160);
    return with_goal_on(room, {112, 128, 48, 16});
}

/// Two banks 48 wide, with the goal on the right one. Whoever falls between them starts again.
inline Room chasm(int width) {
    Room room;
    room.fill({48, 328, screen_width - 48, 32}, {}).level.start = {8, 302};
    return with_goal_on(room, {48 + width, 328, 48, 32});
}

} // namespace steeple::test
