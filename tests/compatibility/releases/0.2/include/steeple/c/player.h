/* The state of the player's own components. Find the player by its kind, "steeple.player". */
#ifndef STEEPLE_C_PLAYER_H
#define STEEPLE_C_PLAYER_H

#include <steeple/c/types.h>

/** The `data` of the "steeple.input" component, which latches the buttons after the body has moved. */
typedef struct steeple_controls {
    steeple_buttons held;
    bool can_jump; /**< Jump was pressed and has been neither used nor let go. */
} steeple_controls;

enum {
    STEEPLE_POSE_IDLE,
    STEEPLE_POSE_WALK,
    STEEPLE_POSE_CHARGE,
    STEEPLE_POSE_RISE,
    STEEPLE_POSE_FALL,
    STEEPLE_POSE_BUMP,
    STEEPLE_POSE_SPLAT
};

/** The `data` of the "steeple.pose" component, which notifies its observers of each change. */
typedef struct steeple_pose {
    uint8_t pose;
    bool facing_right;
} steeple_pose;

/** The `data` of the "steeple.progress" component. */
typedef struct steeple_progress {
    bool won;
    int64_t won_at; /**< How many ticks the win took. */
    int32_t jumps, splats;
    int32_t best_screen; /**< The highest that the player has stood on, from 0. */
} steeple_progress;

/** The `data` of a "respawn" event. Emitting one about the player makes it a fresh player there. */
typedef struct steeple_spawn {
    steeple_vec2 position;
    bool facing_right;
} steeple_spawn;

#endif
